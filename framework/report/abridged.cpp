#include "tenon/report/abridged.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"

namespace tenon::report {
namespace {

constexpr std::size_t longest_text_shown = 4000;
constexpr std::int64_t largest_safe_integer = (std::int64_t{1} << 53) - 1;

bool is_beyond_javascript(const json::value& value) {
    if (const std::int64_t* number = value.if_int64()) {
        return *number > largest_safe_integer || *number < -largest_safe_integer;
    }
    return value.is_uint64() && value.get_uint64() > largest_safe_integer;
}

std::string more_items(std::size_t size) {
    return fmt::format("{} more", size - most_items_shown);
}

void write_abridged_list(JsonWriter& writer, const json::array& items) {
    writer.begin_array();
    for (std::size_t i = 0; i < std::min(items.size(), most_items_shown); ++i) {
        write_abridged(writer, items[i]);
    }
    if (items.size() > most_items_shown) {
        writer.string("... " + more_items(items.size()));
    }
    writer.end_array();
}

void write_abridged_map(JsonWriter& writer, const json::object& members) {
    writer.begin_object();
    for (std::size_t i = 0; i < std::min(members.size(), most_items_shown); ++i) {
        writer.key(members.begin()[i].key());
        write_abridged(writer, members.begin()[i].value());
    }
    if (members.size() > most_items_shown) {
        writer.key("...");
        writer.string(more_items(members.size()));
    }
    writer.end_object();
}

}  // namespace

void write_abridged(JsonWriter& writer, const json::value& value) {
    if (value.is_array()) {
        write_abridged_list(writer, value.get_array());
    } else if (value.is_object()) {
        write_abridged_map(writer, value.get_object());
    } else if (value.is_string()) {
        writer.string(shortened(value.get_string(), longest_text_shown));
    } else if (is_beyond_javascript(value)) {
        writer.string(compact_json(value));
    } else {
        writer.tree(value);
    }
}

std::string abridged_text(const json::value& value) {
    JsonWriter writer;
    write_abridged(writer, value);
    return writer.take();
}

}  // namespace tenon::report
