#include "tenon/sdk/record.hpp"

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"

namespace tenon {
namespace record_detail {

void refuse(std::string_view key, std::string_view expected, const json::value& found) {
    throw Error("INVALID_RECORD", fmt::format("'{}' must be {}, not {}", key, expected,
                                              shortened(compact_json(found), 60)));
}

void read_scalar(const json::value& value, std::string_view key, std::string& text) {
    if (!value.is_string()) {
        refuse(key, "text", value);
    }
    text = value.get_string();
}

void read_scalar(const json::value& value, std::string_view key, Path& path) {
    std::string text;
    read_scalar(value, key, text);
    path = std::move(text);
}

void read_scalar(const json::value& value, std::string_view key, Digest& digest) {
    const auto parsed = value.is_string() ? Digest::parse(value.get_string()) : std::nullopt;
    if (!parsed) {
        refuse(key, "a SHA-256 digest", value);
    }
    digest = *parsed;
}

void read_scalar(const json::value& value, std::string_view key, bool& truth) {
    if (!value.is_bool()) {
        refuse(key, "true or false", value);
    }
    truth = value.get_bool();
}

void read_scalar(const json::value& value, std::string_view key, double& number) {
    if (!value.is_number()) {
        refuse(key, "a number", value);
    }
    number = value.to_number<double>();
}

void read_scalar(const json::value& value, std::string_view /*key*/, json::value& tree) {
    tree = value;
}

const json::object& object_of(const json::value& value, std::string_view key) {
    if (!value.is_object()) {
        refuse(key, "a map", value);
    }
    return value.get_object();
}

const json::array& array_of(const json::value& value, std::string_view key) {
    if (!value.is_array()) {
        refuse(key, "a list", value);
    }
    return value.get_array();
}

}  // namespace record_detail

void write_record(JsonWriter& writer, const Fault& fault) {
    writer.begin_object();
    boost::mp11::mp_for_each<record_detail::Fields<Fault>>([&](auto field) {
        const auto& member = fault.*field.pointer;
        if (member != std::remove_cvref_t<decltype(member)>()) {
            write_field(writer, field.name, member);
        }
    });
    writer.end_object();
}

json::value parse_record_json(std::string_view text, json::storage_ptr storage) {
    return parse_json(text, {.max_depth = 4 * nesting_limit, .storage = std::move(storage)});
}

}  // namespace tenon
