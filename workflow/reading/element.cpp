#include "tenon/workflow/element.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

#include <boost/algorithm/string/replace.hpp>

#include "tenon/workflow/reading/parsers.hpp"

namespace tenon::workflow {
namespace {

constexpr std::size_t most_keys_searched_in_turn = 16;

const Element* child_at_step(const Element& parent, std::string_view step) {
    if (parent.is_map()) {
        std::string key(step);
        boost::replace_all(key, "~1", "/");
        boost::replace_all(key, "~0", "~");
        return parent.find(key);
    }

    std::size_t index = 0;
    const auto [end, error] = std::from_chars(step.begin(), step.end(), index);
    const bool is_index = error == std::errc() && end == step.end();
    return is_index && index < parent.children.size() ? &parent.children[index] : nullptr;
}

/// Follows the pointer as far as it leads, and leaves in it the steps that were not taken.
const Element& follow_pointer(const Element& root, std::string_view& pointer) {
    const Element* element = &root;
    while (pointer.starts_with('/')) {
        const std::string_view step = pointer.substr(1, pointer.find('/', 1) - 1);
        const Element* child = child_at_step(*element, step);
        if (child == nullptr) {
            break;
        }
        element = child;
        pointer.remove_prefix(1 + step.size());
    }
    return *element;
}

auto key_of_child(const Element& map) {
    return [&map](std::uint32_t child) -> std::string_view { return map.children[child].key; };
}

}  // namespace

void index_keys(Element& map) {
    if (map.children.size() > most_keys_searched_in_turn) {
        map.key_order.resize(map.children.size());
        std::iota(map.key_order.begin(), map.key_order.end(), 0);
        std::ranges::sort(map.key_order, {}, key_of_child(map));
    }
}

const Element* Element::find(std::string_view name) const {
    if (!is_map()) {
        return nullptr;
    }
    if (key_order.size() != children.size()) {
        const auto child = std::ranges::find(children, name, &Element::key);
        return child == children.end() ? nullptr : &*child;
    }

    const auto child = std::ranges::lower_bound(key_order, name, {}, key_of_child(*this));
    return child != key_order.end() && children[*child].key == name ? &children[*child] : nullptr;
}

const Element* Element::at(std::string_view pointer) const {
    const Element& reached = follow_pointer(*this, pointer);
    return pointer.empty() ? &reached : nullptr;
}

const Element& Element::nearest(std::string_view pointer) const {
    return follow_pointer(*this, pointer);
}

json::value Element::to_json() const {
    if (is_map()) {
        json::object members(children.size());
        for (const Element& child : children) {
            members.emplace(child.key, child.to_json());
        }
        return members;
    }

    if (is_list()) {
        json::array items;
        items.reserve(children.size());
        for (const Element& child : children) {
            items.push_back(child.to_json());
        }
        return items;
    }
    return scalar;
}

}  // namespace tenon::workflow
