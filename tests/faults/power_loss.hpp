#pragma once

#include <set>
#include <string>

#include "tenon/sdk/path.hpp"

namespace tenon::test {

/// What a file system may do to writes that were not synced.
enum class Loss {
    empty_files,   ///< Each name is there, and no bytes.
    zeroed_files,  ///< Each name and size is there, and the bytes are zero.
    names,         ///< No name is there.
    at_random,     ///< Each file and name meets one of those fates, or none.
};

/// Discards, from the entries of `folder` that are not in `spared`, what the saboteur's journal
/// does not show as synced.
void lose_power(const Path& folder, const std::set<std::string>& spared, const Path& journal,
                Loss loss, unsigned seed);

}  // namespace tenon::test
