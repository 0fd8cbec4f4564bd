#pragma once

// Functions that give the same bits on every machine, which those of a maths library do not.
//
// They use only operations that IEEE 754 defines exactly. Here and in their callers, a product
// that is added to something is written as `std::fma`, so the compiler has nothing left to fuse.

namespace tenon::workflow {

/// Infinity if the result is too large.
double portable_exp(double x);

/// Of a positive finite number.
double portable_log(double x);

/// The standard normal value below which lies this share, strictly between 0 and 1.
double normal_quantile(double share);

}  // namespace tenon::workflow
