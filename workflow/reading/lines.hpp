#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tenon/workflow/element.hpp"

// The lines of a document. As in YAML, each ends with LF, CRLF or CR.

namespace tenon::workflow {

/// The offset at which each line starts.
std::vector<std::uint32_t> find_line_starts(std::string_view text);

/// The line with that number, from 1, and its line end. Empty if there is none.
std::string_view line_text(std::string_view text, const std::vector<std::uint32_t>& starts,
                           int line);

/// Turns offsets into positions, in one pass over the text.
class PositionCounter {
public:
    explicit PositionCounter(std::string_view text) : text_(text) {}

    /// No offset may be smaller than the one before.
    Position at(std::size_t offset);

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    Position position_ = {.line = 1, .column = 1};
};

}  // namespace tenon::workflow
