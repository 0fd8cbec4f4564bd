#pragma once

#include <concepts>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/describe.hpp>
#include <boost/json/monotonic_resource.hpp>
#include <boost/mp11.hpp>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/sdk/json_writer.hpp"
#include "tenon/sdk/path.hpp"

// Structs to JSON and back. A struct lists its fields once, with BOOST_DESCRIBE_STRUCT, and those
// are the JSON keys; the fields of a base are written as its own.
//
// An empty optional is left out. In reading, a missing or null key leaves the field's default and
// an unknown key is ignored, so that formats can grow.

namespace tenon {
namespace record_detail {

template <class T>
using Fields = boost::describe::describe_members<T, boost::describe::mod_public |
                                                        boost::describe::mod_inherited>;

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept List = std::same_as<T, std::vector<typename T::value_type>>;

template <class T>
concept Map = std::same_as<T, std::map<std::string, typename T::mapped_type>>;

template <class T>
concept Tree =
    boost::mp11::mp_contains<boost::mp11::mp_list<json::value, json::object, json::array>,
                             T>::value;

/// A field named `case_` is the key "case", which C++ keeps for itself.
constexpr std::string_view key_of(std::string_view field) {
    return field.ends_with('_') ? field.substr(0, field.size() - 1) : field;
}

/// Throws INVALID_RECORD: "'<key>' must be <expected>, not <found>".
[[noreturn]] void refuse(std::string_view key, std::string_view expected, const json::value& found);

void read_scalar(const json::value& value, std::string_view key, std::string& text);
void read_scalar(const json::value& value, std::string_view key, Path& path);
void read_scalar(const json::value& value, std::string_view key, Digest& digest);
void read_scalar(const json::value& value, std::string_view key, bool& truth);
void read_scalar(const json::value& value, std::string_view key, double& number);
void read_scalar(const json::value& value, std::string_view key, json::value& tree);
const json::object& object_of(const json::value& value, std::string_view key);
const json::array& array_of(const json::value& value, std::string_view key);

}  // namespace record_detail

/// The name of a described enumerator.
template <class Enum>
std::string_view name_of(Enum value) {
    return boost::describe::enum_to_string(value, "");
}

/// A fault is written without its empty fields.
void write_record(JsonWriter& writer, const Fault& fault);

template <class T>
void write_record(JsonWriter& writer, const T& value);

/// Writes a struct's fields into the object that is open.
template <class T>
void write_fields(JsonWriter& writer, const T& record) {
    boost::mp11::mp_for_each<record_detail::Fields<T>>([&](auto field) {
        const auto& member = record.*field.pointer;
        if constexpr (record_detail::Optional<std::remove_cvref_t<decltype(member)>>) {
            if (member) {
                writer.key(record_detail::key_of(field.name));
                write_record(writer, *member);
            }
        } else {
            writer.key(record_detail::key_of(field.name));
            write_record(writer, member);
        }
    });
}

template <class T>
void write_record(JsonWriter& writer, const T& value) {
    if constexpr (record_detail::Tree<T>) {
        writer.tree(value);
    } else if constexpr (std::same_as<T, bool>) {
        writer.boolean(value);
    } else if constexpr (std::same_as<T, std::uint64_t>) {
        writer.tree(json::value(value));
    } else if constexpr (std::integral<T>) {
        writer.integer(value);
    } else if constexpr (std::floating_point<T>) {
        writer.number(value);
    } else if constexpr (std::is_enum_v<T>) {
        writer.string(name_of(value));
    } else if constexpr (std::same_as<T, Digest>) {
        writer.string(value.hex());
    } else if constexpr (std::same_as<T, Path>) {
        writer.string(value.string());
    } else if constexpr (std::convertible_to<T, std::string_view>) {
        writer.string(value);
    } else if constexpr (record_detail::List<T>) {
        writer.begin_array();
        for (const auto& item : value) {
            write_record(writer, item);
        }
        writer.end_array();
    } else if constexpr (record_detail::Map<T>) {
        writer.begin_object();
        for (const auto& [key, item] : value) {
            writer.key(key);
            write_record(writer, item);
        }
        writer.end_object();
    } else {
        writer.begin_object();
        write_fields(writer, value);
        writer.end_object();
    }
}

/// Writes one key and its value into the object that is open.
template <class T>
void write_field(JsonWriter& writer, std::string_view key, const T& value) {
    writer.key(key);
    write_record(writer, value);
}

/// `key` names the value in a fault (INVALID_RECORD).
template <class T>
void read_record(const json::value& value, std::string_view key, T& result);

/// Reads a struct's fields from the members of an object.
template <class T>
void read_fields(const json::object& object, T& record) {
    boost::mp11::mp_for_each<record_detail::Fields<T>>([&](auto field) {
        const json::value* member = object.if_contains(record_detail::key_of(field.name));
        if (member != nullptr && !member->is_null()) {
            read_record(*member, field.name, record.*field.pointer);
        }
    });
}

template <class T>
void read_record(const json::value& value, std::string_view key, T& result) {
    using namespace record_detail;

    if constexpr (requires { read_scalar(value, key, result); }) {
        read_scalar(value, key, result);
    } else if constexpr (std::same_as<T, json::object>) {
        result = object_of(value, key);
    } else if constexpr (std::same_as<T, json::array>) {
        result = array_of(value, key);
    } else if constexpr (std::integral<T>) {
        boost::system::error_code code;
        result = value.to_number<T>(code);
        if (code) {
            refuse(key, "a whole number in range", value);
        }
    } else if constexpr (std::is_enum_v<T>) {
        if (!value.is_string() ||
            !boost::describe::enum_from_string(value.get_string().c_str(), result)) {
            refuse(key, "one of its known names", value);
        }
    } else if constexpr (Optional<T>) {
        read_record(value, key, result.emplace());
    } else if constexpr (List<T>) {
        const json::array& items = array_of(value, key);
        result.assign(items.size(), {});
        for (std::size_t i = 0; i < items.size(); ++i) {
            read_record(items[i], key, result[i]);
        }
    } else if constexpr (Map<T>) {
        for (const json::key_value_pair& member : object_of(value, key)) {
            read_record(member.value(), member.key(), result[std::string(member.key())]);
        }
    } else {
        read_fields(object_of(value, key), result);
    }
}

template <class T>
T from_json(const json::value& value) {
    T result{};
    read_record(value, "the record", result);
    return result;
}

/// Parses a record or a message. These wrap users' values, so they may nest deeper than those.
json::value parse_record_json(std::string_view text, json::storage_ptr storage = {});

template <class T>
T parse_record(std::string_view text) {
    json::monotonic_resource memory(2 * text.size() + 1024);
    return from_json<T>(parse_record_json(text, &memory));
}

/// On one line, for another program.
template <class T>
std::string message_text(const T& value) {
    JsonWriter writer;
    write_record(writer, value);
    return writer.take();
}

/// For a file that a person may open: its outer levels a member to a line, and a final line feed.
template <class T>
std::string record_text(const T& value, int broken_levels = 2) {
    JsonWriter writer({.broken_levels = broken_levels});
    write_record(writer, value);
    return writer.take() + '\n';
}

}  // namespace tenon
