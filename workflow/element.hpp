#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::workflow {

constexpr std::uint64_t document_size_limit = 64UL << 20;

/// From 1. A column counts characters.
struct Position {
    int line = 0;
    int column = 0;
};

/// A value as the user wrote it, with its place in the file.
struct Element {
    enum class Kind { scalar, list, map };

    Kind kind = Kind::scalar;
    Position position;

    std::string key;  ///< For a member of a map.
    Position key_position;

    json::value scalar;    ///< Numbers are in normal form.
    std::string spelling;  ///< Of a number, true, false or null. Empty for text and for no value.

    std::vector<Element> children;  ///< In the order written.

    /// For a large map that was read, the numbers of its children in order of key, which makes
    /// `find` quick. Clear it after changing a key.
    std::vector<std::uint32_t> key_order;

    bool is_map() const { return kind == Kind::map; }

    bool is_list() const { return kind == Kind::list; }

    bool is_text() const { return kind == Kind::scalar && scalar.is_string(); }

    /// A member of a map, or null.
    const Element* find(std::string_view name) const;

    /// The element at a JSON pointer, or null.
    const Element* at(std::string_view pointer) const;

    /// The element at a JSON pointer, or else the deepest one on the way to it.
    const Element& nearest(std::string_view pointer) const;

    json::value to_json() const;
};

/// A YAML or JSON file that has been read.
class Document {
public:
    /// `name` is how faults name the file. JSON is known by the extension ".json". Throws every
    /// fault that one pass can find.
    Document(std::string name, std::string text);

    const std::string& name() const { return name_; }

    /// The bytes of the file, unchanged.
    const std::string& text() const { return text_; }

    const Element& root() const { return root_; }

    /// Adds the file, line, column and excerpt to a fault.
    Fault placed(Fault fault, Position position) const;

    /// Where the file has a byte of an element's text, which it may quote, escape and fold over
    /// lines. The element's own position if that cannot be told.
    Position position_in_text(const Element& element, std::size_t offset) const;

private:
    std::string name_;
    std::string text_;
    Element root_;
    std::vector<std::uint32_t> line_starts_;
};

/// Types one scalar as if it stood unquoted in a document. What a document would refuse as a
/// number, such as ".inf", throws INVALID_VALUE with no place.
Element plain_scalar(std::string_view text);

/// The value of a `--set name=value`, for an input that is not declared as text: YAML if it starts
/// with a bracket, a brace or a quote, and otherwise one plain scalar, so that "a: b" and "#1" stay
/// text. Faults have no file, line or column.
Element parse_setting(std::string_view text);

}  // namespace tenon::workflow
