#include "tenon/workflow/reading/lines.hpp"

#include "tenon/sdk/text.hpp"

namespace tenon::workflow {
namespace {

bool ends_line(std::string_view text, std::size_t offset) {
    return text[offset] == '\n' || (text[offset] == '\r' && text.substr(offset, 2) != "\r\n");
}

}  // namespace

std::vector<std::uint32_t> find_line_starts(std::string_view text) {
    std::vector<std::uint32_t> starts = {0};
    for (std::uint32_t offset = 0; offset < text.size(); ++offset) {
        if (ends_line(text, offset)) {
            starts.push_back(offset + 1);
        }
    }
    return starts;
}

std::string_view line_text(std::string_view text, const std::vector<std::uint32_t>& starts,
                           int line) {
    const auto number = static_cast<std::size_t>(line);
    if (line < 1 || number > starts.size()) {
        return {};
    }

    const std::size_t start = starts[number - 1];
    const std::size_t end = number < starts.size() ? starts[number] : text.size();
    return text.substr(start, end - start);
}

Position PositionCounter::at(std::size_t offset) {
    std::size_t uncounted = offset_;
    for (; offset_ < offset; ++offset_) {
        if (ends_line(text_, offset_)) {
            position_ = {.line = position_.line + 1, .column = 1};
            uncounted = offset_ + 1;
        }
    }

    const std::string_view rest = text_.substr(uncounted, offset - uncounted);
    position_.column += static_cast<int>(character_count(rest));
    return position_;
}

}  // namespace tenon::workflow
