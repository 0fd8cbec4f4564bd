#include "tenon/sdk/json.hpp"

#include "tenon/sdk/json_writer.hpp"

namespace tenon {

bool is_huge_integer(const json::value& value) {
    constexpr std::size_t fewest_digits = 19;

    if (!value.is_string() || !value.get_string().starts_with(huge_integer_mark)) {
        return false;
    }

    // Text from a file or an application need not be UTF-8, and may start with that byte too.
    std::string_view digits = value.get_string().subview(1);
    digits.remove_prefix(digits.starts_with('-') ? 1 : 0);
    return digits.size() >= fewest_digits && !digits.starts_with('0') &&
           digits.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string canonical_json(const json::value& value) {
    JsonWriter writer({.sort_keys = true});
    writer.tree(value);
    return writer.take() + '\n';
}

std::string compact_json(const json::value& value) {
    JsonWriter writer;
    writer.tree(value);
    return writer.take();
}

std::string_view kind_name(const json::value& value) {
    switch (value.kind()) {
        case json::kind::null:
            return "nothing";
        case json::kind::bool_:
            return "true or false";
        case json::kind::string:
            return "text";
        case json::kind::array:
            return "a list";
        case json::kind::object:
            return "a map";
        default:
            return "a number";
    }
}

std::string pointer_step(std::string_view key) {
    std::string step = "/";
    for (const char character : key) {
        if (character == '~') {
            step += "~0";
        } else if (character == '/') {
            step += "~1";
        } else {
            step += character;
        }
    }
    return step;
}

}  // namespace tenon
