#include "rds.hpp"

#include <cctype>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"

namespace tenon::r {
namespace {

// The flags that start each item.
constexpr int symbol_item = 1;
constexpr int tagged_pair_item = 2 | (1 << 10);
constexpr int utf8_item = 9 | (1 << 15);
constexpr int logical_item = 10;
constexpr int double_item = 14;
constexpr int character_item = 16;
constexpr int list_item = 19;
constexpr int list_with_attributes_item = list_item | (1 << 9);
constexpr int null_item = 254;

void append_characters(std::string& out, std::string_view text) {
    out += fmt::format("{}\n{}\n", utf8_item, text.size());
    for (const unsigned char byte : text) {
        out += std::isalpha(byte) != 0 ? std::string(1, static_cast<char>(byte))
                                       : fmt::format("\\{:03o}", byte);
    }
    out += '\n';
}

void append_names(std::string& out, const json::object& map) {
    out += fmt::format("{}\n{}\n", tagged_pair_item, symbol_item);
    append_characters(out, "names");

    out += fmt::format("{}\n{}\n", character_item, map.size());
    for (const json::key_value_pair& member : map) {
        append_characters(out, member.key());
    }
    out += fmt::format("{}\n", null_item);
}

void append_item(std::string& out, const json::value& value) {
    if (const json::object* map = value.if_object()) {
        out += fmt::format("{}\n{}\n", list_with_attributes_item, map->size());
        for (const json::key_value_pair& member : *map) {
            append_item(out, member.value());
        }
        append_names(out, *map);
    } else if (const json::array* list = value.if_array()) {
        out += fmt::format("{}\n{}\n", list_item, list->size());
        for (const json::value& item : *list) {
            append_item(out, item);
        }
    } else if (value.is_string()) {
        out += fmt::format("{}\n1\n", character_item);
        append_characters(out, value.get_string());
    } else if (value.is_number()) {
        out += fmt::format("{}\n1\n{}\n", double_item, number_text(value));
    } else if (value.is_bool()) {
        out += fmt::format("{}\n1\n{:d}\n", logical_item, value.get_bool());
    } else {
        out += fmt::format("{}\n", null_item);
    }
}

}  // namespace

std::string rds_text(const json::value& value) {
    constexpr int r_2_3_0 = 0x020300;

    std::string out = fmt::format("A\n2\n{0}\n{0}\n", r_2_3_0);
    append_item(out, value);
    return out;
}

}  // namespace tenon::r
