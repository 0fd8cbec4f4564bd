#include "tenon/workflow/cases/labels.hpp"

#include <algorithm>
#include <cctype>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

constexpr std::size_t longest_label = 48;
constexpr std::size_t longest_id = 200;
constexpr std::size_t digest_digits = 16;

/// No other label has a tilde.
std::string digest_label(std::string_view text) {
    return '~' + Digest::of(text).hex().substr(0, digest_digits);
}

/// Whether text could be taken for no other value, by a person or by a shell.
bool is_plain_label(std::string_view text, bool is_path) {
    const auto is_plain = [&](unsigned char character) {
        return std::isalnum(character) != 0 || character == '_' || character == '.' ||
               character == '-' || (is_path && character == '/');
    };
    return !text.empty() && text.size() <= longest_label && std::ranges::all_of(text, is_plain) &&
           text != "true" && text != "false" && text != "null" && !parse_double(text);
}

/// The field by which people know a row, if it has one that fits an id.
std::string name_of_row(const json::object& row) {
    for (const std::string_view key : {"name", "id", "label", "case"}) {
        const json::value* field = row.if_contains(key);
        if (field == nullptr || !(field->is_string() || field->is_number())) {
            continue;
        }
        if (field->is_number()) {
            return number_text(*field);
        }
        if (is_plain_label(field->get_string(), false)) {
            return std::string(field->get_string());
        }
    }
    return {};
}

}  // namespace

std::string label_of(const json::value& value, const json::value& plain, std::string_view folder) {
    if (plain.is_string()) {
        const bool is_path = registry::is_file_handle(value);
        std::string label(plain.get_string());
        if (is_path && label.starts_with(folder)) {
            label.erase(0, folder.size());
        }
        if (is_plain_label(label, is_path)) {
            std::ranges::replace(label, '/', '+');
            return label;
        }
    } else if (plain.is_primitive()) {
        std::string label = plain.is_number() ? number_text(plain) : compact_json(plain);
        if (label.size() <= longest_label) {
            return label;
        }
    }

    const std::string name = plain.is_object() ? name_of_row(plain.get_object()) : "";
    return name + digest_label(canonical_json(plain));
}

std::string case_id(const Model& model, const Grid& grid, const NodeModel& node, const Space& space,
                    const Point& point) {
    std::string id = node.name;
    for (const AxisId axis : space.axes()) {
        const std::string& label = grid[axis].entries[point[axis]].label;
        if (!label.empty()) {
            id += id.size() == node.name.size() ? '@' : ',';
            id += model.axes[axis].name;
            id += '=';
            id += label;
        }
    }

    if (id.size() > longest_id) {
        return node.name + '@' + digest_label(id.substr(node.name.size()));
    }
    return id;
}

}  // namespace tenon::workflow
