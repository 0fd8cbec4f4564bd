#include "objects.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/deflate.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/formats/xml.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::premiere {
namespace {

/// Real projects unpack to 10 or 20 times their size. Up to the floor, any ratio will do.
constexpr std::size_t greatest_ratio = 200;
constexpr std::size_t unpacked_floor = 16UL << 20;

/// Each "<" or "=" takes some tens of bytes in the tree.
constexpr std::ptrdiff_t most_marks = 10'000'000;

constexpr std::size_t allowance_per_byte = 2;
constexpr std::size_t least_allowance = 4UL << 20;
constexpr std::size_t effort_per_reference = 100;

std::string unpacked_project(std::string_view bytes) {
    const std::size_t limit =
        std::clamp<std::size_t>(bytes.size() * greatest_ratio, unpacked_floor, native_file_limit);

    std::optional<std::string> xml = inflate_at_most(bytes, limit);
    if (!xml) {
        throw_too_large(
            fmt::format("its {} bytes unpack to more than {} MiB", bytes.size(), limit >> 20));
    }
    return std::move(*xml);
}

}  // namespace

Objects::Objects(std::string_view bytes) {
    std::string unpacked;
    if (bytes.starts_with("\x1F\x8B")) {
        unpacked = unpacked_project(bytes);
        bytes = unpacked;
    }

    if (bytes.substr(0, 4096).find("<PremiereData") == std::string_view::npos) {
        throw_damaged("it is cut short, or is not a Premiere project");
    }
    if (std::ranges::count(bytes, '<') + std::ranges::count(bytes, '=') > most_marks) {
        throw_too_large(fmt::format("its XML has more than {} tags and attributes", most_marks));
    }

    document_ = parse_xml(bytes);
    if (!is_named(document_.document_element().name(), "PremiereData")) {
        throw_damaged("it is not a Premiere project");
    }

    allowance_ = least_allowance + allowance_per_byte * bytes.size();
    for (const Node object : document_.document_element().children()) {
        index(object);
    }
}

std::vector<Node> Objects::all(std::string_view name) {
    std::vector<Node> objects;
    for (const Node object : document_.document_element().children()) {
        if (is_named(object.name(), name) &&
            !(attribute(object, "ObjectID").empty() && attribute(object, "ObjectUID").empty())) {
            spend(effort_per_reference);
            objects.push_back(object);
        }
    }
    return objects;
}

Node Objects::find(Node node, std::string_view path) {
    if (path.empty()) {
        return node;
    }

    for (const std::string_view name : split(path, '/')) {
        node = node.first_child();
        while (!node.empty() && !is_named(node.name(), name)) {
            spend(1);
            node = node.next_sibling();
        }
    }
    return node;
}

Node Objects::follow(Node node, std::string_view path) {
    const Node reference = find(node, path);
    if (reference.empty()) {
        return {};
    }
    spend(effort_per_reference);

    const std::string_view uid = attribute(reference, "ObjectURef");
    const std::string_view key = uid.empty() ? attribute(reference, "ObjectRef") : uid;
    const std::map<std::string_view, Node>& objects = uid.empty() ? by_id_ : by_uid_;

    const auto object = objects.find(key);
    if (object == objects.end()) {
        throw_damaged(fmt::format("a <{}> refers to the object '{}', which is not there",
                                  shortened(reference.name(), 60), shortened(key, 60)));
    }
    return object->second;
}

Node Objects::require(Node node, std::string_view path) {
    const Node object = follow(node, path);
    if (object.empty()) {
        refuse_object(node, fmt::format("lacks {}", path));
    }
    return object;
}

std::vector<Node> Objects::follow_each(Node node, std::string_view path, std::string_view member) {
    std::vector<Node> objects;
    for (const Node entry : find(node, path).children()) {
        objects.push_back(require(entry, member));
    }
    return objects;
}

std::string Objects::text(Node node, std::string_view path) {
    const std::string_view content = find(node, path).first_child().value();
    spend(content.size());
    return valid_utf8(content);
}

std::int64_t Objects::integer(Node node, std::string_view path) {
    const std::string content = text(node, path);
    const std::string_view digits = trimmed(content);
    if (digits.empty()) {
        return 0;
    }

    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error != std::errc() || end != digits.end() || number > greatest_integer ||
        number < -greatest_integer) {
        refuse_object(node, fmt::format("has '{}' as {}, which is no whole number in range",
                                        shortened(digits, 40), path));
    }
    return number;
}

void Objects::spend(std::size_t effort) {
    if (effort > allowance_) {
        throw_too_large("its references multiply it far beyond its own size");
    }
    allowance_ -= effort;
}

std::string_view Objects::attribute(Node node, std::string_view name) {
    for (const pugi::xml_attribute candidate : node.attributes()) {
        spend(1);
        if (is_named(candidate.name(), name)) {
            const std::string_view value = candidate.value();
            spend(value.size());
            return value;
        }
    }
    return {};
}

/// Only the top level counts: the panels' settings further down use the same numbers again.
void Objects::index(Node object) {
    if (const std::string_view id = attribute(object, "ObjectID"); !id.empty()) {
        by_id_.emplace(id, object);
    }
    if (const std::string_view uid = attribute(object, "ObjectUID"); !uid.empty()) {
        by_uid_.emplace(uid, object);
    }
}

bool is_named(const char* found, std::string_view name) {
    return std::string_view(found, strnlen(found, name.size() + 1)) == name;
}

void refuse_object(Node object, std::string_view cause) {
    const char* id = object.attribute("ObjectID").as_string(object.attribute("ObjectUID").value());
    throw_damaged(fmt::format("the <{}>{}{} {}", shortened(object.name(), 60), *id != 0 ? " " : "",
                              shortened(id, 60), cause));
}

}  // namespace tenon::premiere
