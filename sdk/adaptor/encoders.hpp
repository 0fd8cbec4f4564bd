#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon {

/// FFmpeg's libraries offer some options to every encoder, and say nothing if one has no use for
/// them, as a lossless one has none for a bit rate. Such an option is INVALID_VALUE below
/// `pointer`.
void require_heeded_options(std::string_view encoder, const json::object& options,
                            const std::string& pointer);

}  // namespace tenon
