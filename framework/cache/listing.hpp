#pragma once

#include <string>

#include "tenon/sdk/path.hpp"

namespace tenon::cache {

/// Python's bytecode folder. It follows from the sources beside it, which are observed instead.
constexpr std::string_view bytecode_folder = "__pycache__";

/// A digest of the names in a directory, without those that running a step brings about: output
/// roots and bytecode. For anything but a directory, the answer about its presence.
std::string listing_answer(const Path& directory);

}  // namespace tenon::cache
