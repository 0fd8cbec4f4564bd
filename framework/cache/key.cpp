#include "tenon/cache/key.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"

namespace tenon::cache {
namespace {

constexpr std::size_t longest_part_value = 200;
constexpr std::size_t most_reasons = 20;

auto part_order(const KeyPart& item) {
    return std::tie(item.kind, item.name);
}

/// A key that would read as two steps, or as none, is quoted.
std::string member_name(const std::string& prefix, std::string_view key) {
    if (key.empty() || key.find_first_of(".[") != std::string_view::npos) {
        return fmt::format("{}[{}]", prefix, compact_json(json::value(key)));
    }
    return prefix.empty() ? std::string(key) : fmt::format("{}.{}", prefix, key);
}

bool is_digest_value(std::string_view value) {
    return Digest::parse(value.substr(0, 64)).has_value();
}

std::string describe_part(const KeyPart& item) {
    return fmt::format("the {} {}", item.kind, item.name);
}

std::string describe_changed_part(const KeyPart& before, const KeyPart& after) {
    if (!is_digest_value(before.value) && !is_digest_value(after.value)) {
        return fmt::format("{} changed from {} to {}", describe_part(after), before.value,
                           after.value);
    }
    const bool same_bytes = before.value.substr(0, 64) == after.value.substr(0, 64);
    return describe_part(after) + (same_bytes ? " changed its executable bit" : " changed");
}

}  // namespace

void KeyParts::add(std::string_view kind, std::string name, std::string_view value) {
    // The suffix keeps a digest apart from text that happens to spell it.
    const bool is_shown =
        value.size() <= longest_part_value && find_invalid_utf8(value) == std::string_view::npos;
    std::string kept = is_shown ? std::string(value) : Digest::of(value).hex() + " (digest)";
    parts_.push_back({std::string(kind), std::move(name), std::move(kept)});
}

void KeyParts::add_tree(std::string_view kind, const std::string& name, const json::value& value) {
    if (value.is_object() && !value.get_object().empty()) {
        add_members(kind, name, value.get_object());
        return;
    }

    // Within a list the order of keys is kept: it is the order of a table's columns.
    add(kind, name, compact_json(value));
}

void KeyParts::add_members(std::string_view kind, const std::string& prefix,
                           const json::object& members) {
    for (const json::key_value_pair& member : members) {
        add_tree(kind, member_name(prefix, member.key()), member.value());
    }
}

void KeyParts::add_order(const std::string& name, const json::value& value) {
    if (!value.is_object()) {
        return;
    }

    json::array keys;
    for (const json::key_value_pair& member : value.get_object()) {
        keys.emplace_back(member.key());
        add_order(member_name(name, member.key()), member.value());
    }
    if (keys.size() > 1) {
        add(part::order, name, compact_json(keys));
    }
}

std::vector<KeyPart> KeyParts::take() {
    std::ranges::stable_sort(parts_, {}, part_order);
    parts_.erase(std::ranges::unique(parts_).begin(), parts_.end());
    return std::move(parts_);
}

Digest key_of(const std::vector<KeyPart>& parts) {
    std::string text = "tenon.key/1";
    for (const KeyPart& item : parts) {
        for (const std::string* field : {&item.kind, &item.name, &item.value}) {
            // With its length, so that neighbouring fields cannot run together.
            text += '\n';
            text += fmt::format_int(field->size()).c_str();
            text += ':';
            text += *field;
        }
    }
    return Digest::of(text);
}

std::vector<std::string> explain_difference(const std::vector<KeyPart>& before,
                                            const std::vector<KeyPart>& after,
                                            const InputDetail& detail) {
    std::vector<std::string> reasons;
    auto old_part = before.begin();
    auto new_part = after.begin();

    while (old_part != before.end() || new_part != after.end()) {
        const bool has_both = old_part != before.end() && new_part != after.end();
        if (has_both && part_order(*old_part) == part_order(*new_part)) {
            if (old_part->value != new_part->value) {
                reasons.push_back(describe_changed_part(*old_part, *new_part));
                if (new_part->kind == part::input && reasons.size() <= most_reasons) {
                    reasons.back() += detail(new_part->name);
                }
            }
            ++old_part;
            ++new_part;
        } else if (has_both ? part_order(*old_part) < part_order(*new_part)
                            : old_part != before.end()) {
            reasons.push_back(describe_part(*old_part++) + " is no longer used");
        } else {
            reasons.push_back(describe_part(*new_part++) + " is new");
        }
    }

    // A key that is added or removed changes its map's order too, which says nothing more.
    const auto is_about_order = [](const std::string& reason) {
        return reason.starts_with(describe_part({.kind = std::string(part::order)}));
    };
    if (!std::ranges::all_of(reasons, is_about_order)) {
        std::erase_if(reasons, is_about_order);
    }

    keep_first_reasons(reasons);
    return reasons;
}

void keep_first_reasons(std::vector<std::string>& reasons) {
    if (reasons.size() > most_reasons) {
        const std::size_t more = reasons.size() - most_reasons;
        reasons.resize(most_reasons);
        reasons.push_back("and " + counted(more, "further change"));
    }
}

}  // namespace tenon::cache
