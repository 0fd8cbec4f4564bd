#pragma once

#include <string_view>

#include "tenon/workflow/element.hpp"

// The two syntaxes of a document. Each takes UTF-8 text with no byte order mark, and throws faults
// that have a line and a column but no file.

namespace tenon::workflow {

Element parse_yaml_elements(std::string_view text);
Element parse_json_elements(std::string_view text);

/// Fills `key_order` if the map is large.
void index_keys(Element& map);

inline Fault fault_at(Position position, Fault fault) {
    fault.line = position.line;
    fault.column = position.column;
    return fault;
}

}  // namespace tenon::workflow
