#pragma once

#include <string_view>

#include "tenon/sdk/json.hpp"

// Two kinds of value that are not plain JSON travel in a JSON tree while a document is checked.
// Each is a string that starts with a byte that no UTF-8 text holds, so no user can forge one.

namespace tenon::registry {

constexpr char unknown_mark = '\xFE';
constexpr char file_mark = '\xFF';

/// A value that is not known yet, of any type. It breaks no rule of a schema.
inline json::value unknown_value() {
    return json::string(1, unknown_mark);
}

inline bool is_unknown(const json::value& value) {
    return value.is_string() && value.get_string().starts_with(unknown_mark);
}

/// A file: a source or an output. To a schema it is text of any length and pattern. What follows
/// the mark is the workflow layer's business.
inline bool is_file_handle(const json::value& value) {
    return value.is_string() && value.get_string().starts_with(file_mark);
}

}  // namespace tenon::registry
