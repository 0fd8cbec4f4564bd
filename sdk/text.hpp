#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tenon {

/// The offset of the first byte that is not UTF-8, or `npos`.
std::size_t find_invalid_utf8(std::string_view text);

/// The text with U+FFFD for each byte that is not UTF-8.
std::string valid_utf8(std::string_view bytes);

/// The number of characters in UTF-8 text.
std::size_t character_count(std::string_view text);

std::string_view without_bom(std::string_view text);

/// Without ASCII white space at either end.
std::string_view trimmed(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The lines, without their LF or CRLF. A final line end adds no empty line.
std::vector<std::string_view> split_lines(std::string_view text);

/// At most `limit` bytes of the text, cut between characters and followed by "..." if cut.
std::string shortened(std::string_view text, std::size_t limit);

/// "1 case", "2 cases".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace tenon
