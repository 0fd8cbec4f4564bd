#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon {

struct JsonLayout {
    bool sort_keys = false;

    /// How many levels put each member on a line of its own. Deeper ones stay on one line.
    int broken_levels = 0;
};

/// The one writer of JSON text. Escapes and numbers are always those of the canonical form, and
/// bytes that are not UTF-8 become U+FFFD, so the text can always be read back.
class JsonWriter {
public:
    explicit JsonWriter(JsonLayout layout = {}) : layout_(layout) {}

    void begin_object() { open('{'); }

    void end_object() { close('}'); }

    void begin_array() { open('['); }

    void end_array() { close(']'); }

    void key(std::string_view name);
    void string(std::string_view text);
    void integer(std::int64_t number);

    void boolean(bool truth) { raw(truth ? "true" : "false"); }

    /// Throws for infinity and NaN, which JSON cannot hold.
    void number(double number);

    /// A value that is JSON text already.
    void raw(std::string_view text);

    void tree(const json::value& value);
    void tree(const json::object& object);
    void tree(const json::array& array);

    std::size_t size() const { return text_.size(); }

    /// Hands over the text written so far. Writing may go on, so long text can go out in pieces.
    std::string take() { return std::exchange(text_, {}); }

private:
    void open(char bracket);
    void close(char bracket);
    void separate();
    void break_line(int depth);
    void escape(std::string_view text);

    JsonLayout layout_;
    std::string text_;
    int depth_ = 0;
    bool first_ = true;
    bool after_key_ = false;
};

}  // namespace tenon
