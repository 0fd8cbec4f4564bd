#include "tenon/sdk/json_writer.hpp"

#include <algorithm>
#include <cmath>

#include <boost/container/small_vector.hpp>
#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

bool needs_escape(unsigned char byte) {
    return byte < 0x20 || byte == '"' || byte == '\\';
}

/// True for ASCII text with nothing to escape. It has no early exit, so that it vectorises.
bool is_plain_ascii(std::string_view text) {
    unsigned special = 0;
    for (const unsigned char byte : text) {
        special |= static_cast<unsigned>(byte < 0x20) | static_cast<unsigned>(byte >= 0x80) |
                   static_cast<unsigned>(byte == '"') | static_cast<unsigned>(byte == '\\');
    }
    return special == 0;
}

std::string escape_sequence(unsigned char byte) {
    constexpr std::string_view named = "\"\\\b\f\n\r\t";
    constexpr std::string_view letters = "\"\\bfnrt";

    const std::size_t index = named.find(static_cast<char>(byte));
    if (index != std::string_view::npos) {
        return {'\\', letters[index]};
    }
    return fmt::format("\\u{:04x}", byte);
}

}  // namespace

void JsonWriter::key(std::string_view name) {
    string(name);
    text_ += ':';
    if (layout_.broken_levels > 0) {
        text_ += ' ';
    }
    after_key_ = true;
}

void JsonWriter::string(std::string_view text) {
    separate();
    text_ += '"';
    if (is_plain_ascii(text)) {
        text_ += text;
    } else {
        escape(valid_utf8(text));
    }
    text_ += '"';
}

void JsonWriter::integer(std::int64_t number) {
    const fmt::format_int digits(number);
    raw({digits.data(), digits.size()});
}

void JsonWriter::number(double number) {
    if (!std::isfinite(number)) {
        throw Error("INVALID_JSON", fmt::format("JSON cannot hold the number {}", number));
    }
    raw(python_double_text(number));
}

void JsonWriter::raw(std::string_view text) {
    separate();
    text_ += text;
}

void JsonWriter::tree(const json::value& value) {
    switch (value.kind()) {
        case json::kind::null:
            return raw("null");
        case json::kind::bool_:
            return boolean(value.get_bool());
        case json::kind::int64:
            return integer(value.get_int64());
        case json::kind::uint64:
            return raw(fmt::to_string(value.get_uint64()));
        case json::kind::double_:
            return number(value.get_double());
        case json::kind::array:
            return tree(value.get_array());
        case json::kind::object:
            return tree(value.get_object());
        case json::kind::string:
            const std::string_view text = value.get_string();
            return is_huge_integer(value) ? raw(text.substr(1)) : string(text);
    }
}

void JsonWriter::tree(const json::object& object) {
    boost::container::small_vector<const json::key_value_pair*, 16> members;
    for (const json::key_value_pair& member : object) {
        members.push_back(&member);
    }
    if (layout_.sort_keys) {
        std::ranges::sort(members, {},
                          [](const auto* member) { return std::string_view(member->key()); });
    }

    begin_object();
    for (const json::key_value_pair* member : members) {
        key(member->key());
        tree(member->value());
    }
    end_object();
}

void JsonWriter::tree(const json::array& array) {
    begin_array();
    for (const json::value& item : array) {
        tree(item);
    }
    end_array();
}

void JsonWriter::open(char bracket) {
    separate();
    text_ += bracket;
    ++depth_;
    first_ = true;
}

void JsonWriter::close(char bracket) {
    if (!first_ && depth_ <= layout_.broken_levels) {
        break_line(depth_ - 1);
    }
    text_ += bracket;
    --depth_;
    first_ = false;
}

void JsonWriter::separate() {
    const bool first = std::exchange(first_, false);
    if (std::exchange(after_key_, false) || depth_ == 0) {
        return;
    }

    if (!first) {
        text_ += ',';
    }
    if (depth_ <= layout_.broken_levels) {
        break_line(depth_);
    } else if (!first && layout_.broken_levels > 0) {
        text_ += ' ';
    }
}

void JsonWriter::break_line(int depth) {
    text_ += '\n';
    text_.append(static_cast<std::size_t>(depth) * 2, ' ');
}

void JsonWriter::escape(std::string_view text) {
    for (const char byte : text) {
        if (needs_escape(byte)) {
            text_ += escape_sequence(byte);
        } else {
            text_ += byte;
        }
    }
}

}  // namespace tenon
