#pragma once

#include <cstdint>

#include "tenon/sdk/json.hpp"

// The arithmetic of ranges. A number stands for the decimal that was written, which is its shortest
// text, and each result is rounded once: so three steps of 0.1 give the number that "0.3" gives.

namespace tenon::workflow {

/// How many values lie between the ends, the first included. 0 if the step, which must not be
/// zero, leads away from `to`. The largest integer if there are more.
std::uint64_t count_steps(const json::value& from, const json::value& to, const json::value& step);

json::array stepped_values(const json::value& from, const json::value& step, std::uint64_t count);

json::array evenly_spaced_values(const json::value& from, const json::value& to,
                                 std::uint64_t count);

/// The ends have the same sign.
json::array log_spaced_values(const json::value& from, const json::value& to, std::uint64_t count);

}  // namespace tenon::workflow
