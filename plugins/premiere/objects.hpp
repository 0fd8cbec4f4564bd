#pragma once

#include <cstdint>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::premiere {

using Node = pugi::xml_node;

/// A project's XML: a flat list of objects that refer to each other. Any fault in it is
/// DAMAGED_FILE or LIMIT_EXCEEDED.
///
/// References let a small file name one object any number of times. So each look is paid from an
/// allowance in proportion to the XML's size, which bounds both time and what is copied out.
///
/// A `path` is names of children with "/" between them. Below a null node there is nothing.
class Objects {
public:
    /// Gzipped or plain.
    explicit Objects(std::string_view bytes);

    /// The objects with that element name, in the order of the file.
    std::vector<Node> all(std::string_view name);

    /// Null if there is none.
    Node find(Node node, std::string_view path);

    /// The object that the element at `path` refers to. Null if there is no such element.
    Node follow(Node node, std::string_view path);

    /// The same, where the element must be there.
    Node require(Node node, std::string_view path);

    /// The objects that the children of `path` refer to, by themselves or through their `member`.
    std::vector<Node> follow_each(Node node, std::string_view path, std::string_view member = {});

    /// Empty if there is no such element.
    std::string text(Node node, std::string_view path);

    bool flag(Node node, std::string_view path) { return text(node, path) == "true"; }

    /// Small enough to add to another. Premiere leaves out some that are zero.
    std::int64_t integer(Node node, std::string_view path);

private:
    void spend(std::size_t effort);
    std::string_view attribute(Node node, std::string_view name);
    void index(Node object);

    pugi::xml_document document_;
    std::map<std::string_view, Node> by_id_;
    std::map<std::string_view, Node> by_uid_;
    std::size_t allowance_ = 0;
};

/// About 52 days, in ticks.
constexpr std::int64_t greatest_integer = 1L << 60;

/// Compares in no more steps than `name` has characters, however long the other is.
bool is_named(const char* found, std::string_view name);

/// Throws DAMAGED_FILE, naming the object.
[[noreturn]] void refuse_object(Node object, std::string_view cause);

}  // namespace tenon::premiere
