#pragma once

#include <string>
#include <string_view>

namespace tenon::cli {

/// Where two unequal strings of bytes first differ. For text it quotes both sides, as in
/// `line 3: "made on Monday" -> "made on Tuesday"`. Otherwise it is "from byte 512".
std::string first_difference(std::string_view before, std::string_view after);

}  // namespace tenon::cli
