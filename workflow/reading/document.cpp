#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"
#include "tenon/workflow/element.hpp"
#include "tenon/workflow/reading/lines.hpp"
#include "tenon/workflow/reading/parsers.hpp"

namespace tenon::workflow {
namespace {

Element parse_document_text(std::string_view text, bool is_json) {
    if (std::optional<Fault> fault = encoding_fault(text)) {
        fault->hint = "save the file as UTF-8";
        throw Error(std::move(*fault));
    }
    return is_json ? parse_json_elements(text) : parse_yaml_elements(text);
}

/// The text after its first `count` characters.
std::string_view after_characters(std::string_view text, int count) {
    const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
    std::size_t offset = 0;
    while (offset < text.size() && (!starts_character(text[offset]) || count-- > 0)) {
        ++offset;
    }
    return text.substr(offset);
}

/// The offset in `source` of the byte `value[wanted]`, or of the end of the value. The two differ
/// only by white space and by a few quotes and backslashes at a time.
std::optional<std::size_t> offset_in_source(std::string_view source, std::string_view value,
                                            std::size_t wanted) {
    constexpr std::string_view spaces = " \t\r\n";
    constexpr int most_bytes_passed = 8;

    std::size_t end = 0;
    for (std::size_t at = value.find_first_not_of(spaces); at < value.size();
         at = value.find_first_not_of(spaces, at + 1)) {
        std::size_t found = source.find_first_not_of(spaces, end);
        for (int passed = 0; found < source.size() && source[found] != value[at]; ++passed) {
            found = passed < most_bytes_passed ? source.find_first_not_of(spaces, found + 1)
                                               : source.size();
        }

        if (found >= source.size()) {
            return std::nullopt;
        }
        if (at >= wanted) {
            return found;
        }
        end = found + 1;
    }
    return end;
}

}  // namespace

Document::Document(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {
    if (text_.size() > document_size_limit) {
        throw Error(Fault{
            .code = "LIMIT_EXCEEDED",
            .message = fmt::format("the document is larger than {} MiB", document_size_limit >> 20),
            .hint = "keep large data in files of their own",
            .file = name_});
    }

    line_starts_ = find_line_starts(without_bom(text_));
    try {
        root_ = parse_document_text(without_bom(text_), boost::iends_with(name_, ".json"));
    } catch (Error& error) {
        for (Fault& fault : error.faults()) {
            fault = placed(fault, {.line = fault.line, .column = fault.column});
        }
        throw;
    }
}

Fault Document::placed(Fault fault, Position position) const {
    fault.file = name_;
    fault.column = position.column;

    // Given just its own line, the excerpt costs no search from the top of the file.
    fault.line = 1;
    add_excerpt(fault, line_text(without_bom(text_), line_starts_, position.line));
    fault.line = position.line;

    if (fault.excerpt.find('\0') != std::string::npos) {
        fault.excerpt.clear();
    }
    return fault;
}

Position Document::position_in_text(const Element& element, std::size_t offset) const {
    // A very long line or text would otherwise be walked from its start for each of its faults.
    constexpr int longest_walk = 10'000;

    const Position start = element.position;
    if (start.line < 1 || start.column > longest_walk || offset > longest_walk) {
        return start;
    }

    const std::string_view source = after_characters(
        without_bom(text_).substr(line_starts_.at(start.line - 1)), start.column - 1);
    const auto found = offset_in_source(source, element.scalar.get_string(), offset);
    if (!found) {
        return start;
    }

    const Position within = PositionCounter(source).at(*found);
    return {.line = start.line + within.line - 1,
            .column = within.line > 1 ? within.column : start.column + within.column - 1};
}

Element parse_setting(std::string_view text) {
    try {
        if (std::optional<Fault> fault = encoding_fault(text)) {
            throw Error(std::move(*fault));
        }
        const bool is_yaml = text.find_first_of("[{\"'") == 0;
        return is_yaml ? parse_yaml_elements(text) : plain_scalar(text);
    } catch (Error& error) {
        for (Fault& fault : error.faults()) {
            fault = {.code = fault.code, .message = fault.message, .hint = fault.hint};
        }
        throw;
    }
}

}  // namespace tenon::workflow
