#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tenon/sdk/json.hpp"

// The axes whose values are computed: {from, to, step}, {from, to, count, scale} and
// {sample, count, seed, of}. Every machine gets the same bits.

namespace tenon::workflow {

/// An axis that has been checked and counted, but not yet built.
struct ComputedAxis {
    /// At least 1. It may be far beyond any limit, and is the largest such integer if beyond that.
    std::uint64_t count = 0;

    /// Builds the values: numbers in normal form, or objects of them for a sample. Compare `count`
    /// with the limit first. Throws as `compute_axis` does.
    std::function<json::array()> values;
};

/// The keys of these forms. An axis's map that has one of them is for `compute_axis`.
const std::vector<std::string>& computed_axis_keys();

/// Takes an axis's map with its expressions evaluated. Throws every fault (UNKNOWN_KEY,
/// MISSING_KEY, WRONG_TYPE, INVALID_VALUE), each with a `pointer` from that map, such as
/// "/of/r/normal/1". The pointer of an unknown key is that key's; that of a missing key is the
/// pointer of the map that lacks it.
ComputedAxis compute_axis(const json::object& form);

}  // namespace tenon::workflow
