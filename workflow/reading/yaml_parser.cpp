#include "tenon/workflow/reading/yaml_parser.hpp"

#include <new>

#include <fmt/format.h>

#include "tenon/workflow/reading/lines.hpp"
#include "tenon/workflow/reading/parsers.hpp"
#include "tenon/workflow/reading/yaml_hints.hpp"

namespace tenon::workflow {
namespace {

Fault forbidden_character(std::string_view text, std::size_t offset, int character) {
    return fault_at(
        PositionCounter(text).at(offset),
        {.code = "INVALID_YAML",
         .message = fmt::format("the invisible character U+{:04X} cannot stand in YAML", character),
         .hint = fmt::format("remove it, or write \\u{:04X} inside double quotes", character)});
}

/// libyaml ends a line at these characters, as YAML 1.1 did, and editors do not: the rest of a
/// comment would silently become part of the document.
void refuse_old_line_ends(std::string_view text) {
    const std::pair<std::string_view, int> line_ends[] = {
        {"\xC2\x85", 0x85}, {"\xE2\x80\xA8", 0x2028}, {"\xE2\x80\xA9", 0x2029}};

    for (const auto& [bytes, character] : line_ends) {
        const std::size_t offset = text.find(bytes);
        if (offset != std::string_view::npos) {
            throw Error(forbidden_character(text, offset, character));
        }
    }
}

}  // namespace

Position position_of(const yaml_mark_t& mark) {
    return {.line = static_cast<int>(mark.line) + 1, .column = static_cast<int>(mark.column) + 1};
}

YamlParser::YamlParser(std::string_view text) : text_(text) {
    refuse_old_line_ends(text);

    if (yaml_parser_initialize(&parser_) == 0) {
        throw std::bad_alloc();
    }
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
}

YamlParser::~YamlParser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
}

const yaml_event_t& YamlParser::next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) {
        return event_;
    }

    if (parser_.error == YAML_MEMORY_ERROR) {
        throw std::bad_alloc();
    }
    throw Error(syntax_fault());
}

Fault YamlParser::syntax_fault() const {
    if (parser_.error == YAML_READER_ERROR) {
        return forbidden_character(text_, parser_.problem_offset, parser_.problem_value);
    }

    const bool has_context = parser_.context != nullptr;
    const yaml_mark_t& start = has_context ? parser_.context_mark : parser_.problem_mark;
    return explain_yaml_problem(text_, {.problem = parser_.problem,
                                        .position = position_of(parser_.problem_mark),
                                        .context = has_context ? parser_.context : "",
                                        .context_position = position_of(start)});
}

}  // namespace tenon::workflow
