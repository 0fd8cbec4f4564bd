#include "data_text.hpp"

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"

namespace tenon::octave {
namespace {

void append_variable(std::string& out, const json::value& value,
                     std::string_view name = "<cell-element>") {
    out += fmt::format("# name: {}\n# type: ", name);

    if (const json::object* map = value.if_object()) {
        out += fmt::format("cell\n# rows: 2\n# columns: {}\n", map->size());
        for (const json::key_value_pair& member : *map) {
            append_variable(out, json::value(member.key()));
            append_variable(out, member.value());
        }
    } else if (const json::array* list = value.if_array()) {
        out += fmt::format("cell\n# rows: 1\n# columns: {}\n", list->size());
        for (const json::value& item : *list) {
            append_variable(out, item);
        }
    } else if (const json::string* text = value.if_string()) {
        // As bytes, since Octave's reader would take a line break at the start for its own.
        out += fmt::format("uint8 matrix\n# ndims: 2\n1 {}\n", text->size());
        for (const unsigned char byte : *text) {
            out += fmt::format("{:d} ", byte);
        }
    } else if (value.is_number()) {
        out += fmt::format("scalar\n{}", number_text(value));
    } else if (value.is_bool()) {
        out += fmt::format("bool\n{:d}", value.get_bool());
    } else {
        out += "matrix\n# rows: 0\n# columns: 0";
    }
    out += "\n\n";
}

}  // namespace

std::string data_text(const json::value& value) {
    std::string out;
    append_variable(out, value, "data");
    return out;
}

}  // namespace tenon::octave
