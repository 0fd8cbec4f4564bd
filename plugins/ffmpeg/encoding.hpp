#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/json.hpp"

namespace tenon::ffmpeg {

/// The arguments for the result, from the choice of streams to its name. An option that is not an
/// encoder's or a format's, or that names a file, is INVALID_VALUE.
std::vector<std::string> output_arguments(const json::object& fields);

/// Empty for a sequence, which is a directory.
std::string result_extension(const json::object& fields);

}  // namespace tenon::ffmpeg
