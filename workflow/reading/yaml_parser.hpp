#pragma once

#include <yaml.h>

#include <string_view>

#include "tenon/workflow/element.hpp"

namespace tenon::workflow {

/// libyaml's parser, with its errors in words for the user.
class YamlParser {
public:
    /// The text must outlive it.
    explicit YamlParser(std::string_view text);
    YamlParser(const YamlParser&) = delete;
    YamlParser& operator=(const YamlParser&) = delete;
    ~YamlParser();

    /// Valid until the next call. Throws INVALID_YAML with a line, a column and a hint.
    const yaml_event_t& next();

private:
    Fault syntax_fault() const;

    std::string_view text_;
    yaml_parser_t parser_{};
    yaml_event_t event_{};
};

Position position_of(const yaml_mark_t& mark);

}  // namespace tenon::workflow
