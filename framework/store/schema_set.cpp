#include "tenon/store/schema_set.hpp"

#include <set>

#include <fmt/format.h>

#include "tenon/sdk/percent_encoding.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/keywords.hpp"
#include "tenon/store/layout.hpp"

namespace tenon::store {
namespace {

constexpr std::string_view category_keyword = "x-tenon-category";
constexpr std::string_view member_suffix = ".schema.json";
constexpr std::string_view common_category = "common";

/// What a reference points at.
struct Target {
    std::string member;    ///< Empty for the member that holds the reference.
    std::string fragment;  ///< Decoded: a JSON pointer, or the name of an anchor.

    static Target of(std::string_view reference) {
        const std::size_t hash = reference.find('#');
        const bool has_fragment = hash != std::string_view::npos;
        return {.member = std::string(reference.substr(0, hash)),
                .fragment = has_fragment ? percent_decoded(reference.substr(hash + 1)) : ""};
    }

    bool is_anchor() const { return !fragment.empty() && !fragment.starts_with('/'); }
};

/// What one schema refers to, and what it offers by name.
struct Wiring {
    std::map<std::string, std::string> references;  ///< By their JSON pointers.
    std::set<std::string> anchors;

    static Wiring of(const json::value& schema) {
        Wiring wiring;
        for_each_keyword(schema, [&](const Trail& trail, const json::value& value) {
            wiring.add(trail, value);
        });
        return wiring;
    }

private:
    void add(const Trail& trail, const json::value& value) {
        const bool is_anchor = trail.key == "$anchor" || trail.key == "$dynamicAnchor";
        if (trail.key == "$id" && trail.parent != nullptr) {
            refuse(fmt::format("{} would change what references mean, so a bundle cannot hold it",
                               trail.pointer()));
        }
        if (!is_anchor && !is_reference_keyword(trail.key)) {
            return;
        }

        if (!value.is_string()) {
            refuse(fmt::format("{} must be text, not {}", trail.pointer(), kind_name(value)));
        }
        if (is_anchor) {
            anchors.emplace(value.get_string());
        } else {
            references.emplace(trail.pointer(), value.get_string());
        }
    }
};

std::string member_named(std::string_view stem, std::string_view what) {
    if (!is_simple_name(stem)) {
        refuse(fmt::format("{} '{}' cannot name a file", what, shortened(stem, 80)),
               "use letters, digits, '_', '.' and '-', and start with a letter or a digit");
    }
    return fmt::format("{}{}", stem, member_suffix);
}

std::string member_for(const json::value& definition) {
    const json::object* keywords = definition.if_object();
    const json::value* category = keywords ? keywords->if_contains(category_keyword) : nullptr;
    if (category != nullptr && !category->is_string()) {
        refuse(fmt::format("{} must be text, not {}", category_keyword, kind_name(*category)));
    }
    return member_named(category ? std::string_view(category->get_string()) : common_category,
                        "the category");
}

json::object& member_in(SchemaSet& members, const std::string& name, const json::object& whole) {
    const auto [place, is_new] = members.try_emplace(name, json::object());
    json::object& member = place->second.get_object();
    if (is_new) {
        if (const json::value* dialect = whole.if_contains("$schema")) {
            member["$schema"] = *dialect;
        }
        member["$defs"] = json::object();
    }
    return member;
}

/// Which member holds each definition, by its pointer, and each anchor, by its name.
using Holders = std::map<std::string, std::string>;

Holders holders_in(const SchemaSet& members) {
    Holders holders;
    for (const auto& [name, member] : members) {
        for (const std::string& anchor : Wiring::of(member).anchors) {
            holders[anchor] = name;
        }
        if (const json::value* definitions = member.get_object().if_contains("$defs")) {
            for (const json::key_value_pair& definition : definitions->get_object()) {
                holders["/$defs" + pointer_step(definition.key())] = name;
            }
        }
    }
    return holders;
}

void redirect_references(SplitSchema& split) {
    const Holders holders = holders_in(split.members);
    const auto holder_of = [&](const Target& target) {
        // Of a pointer into a definition, only "/$defs/<name>" counts.
        const std::size_t name_at = std::string_view("/$defs/").size();
        const auto found =
            holders.find(target.fragment.substr(0, target.fragment.find('/', name_at)));
        return found == holders.end() ? split.entry_point : found->second;
    };

    for (auto& [name, member] : split.members) {
        for (const auto& [pointer, reference] : Wiring::of(member).references) {
            const std::string holder = holder_of(Target::of(reference));
            if (holder != name) {
                member.at_pointer(pointer) = holder + reference;
            }
        }
    }
}

}  // namespace

SplitSchema split_by_category(const json::value& schema, const std::string& provider) {
    require_standalone(schema);

    // With an `$id`, an editor would look for the other members at that address.
    json::object entry;
    for (const json::key_value_pair& keyword : schema.as_object()) {
        if (keyword.key() != "$defs" && keyword.key() != "$id") {
            entry.insert(keyword);
        }
    }

    SplitSchema split{.entry_point = member_named(provider, "the provider")};
    member_in(split.members, member_named(common_category, "the category"), entry);
    if (const json::value* definitions = schema.get_object().if_contains("$defs")) {
        for (const json::key_value_pair& definition : definitions->get_object()) {
            json::object& member = member_in(split.members, member_for(definition.value()), entry);
            member["$defs"].get_object().insert(definition);
        }
    }

    // A category may have the provider's name.
    while (split.members.contains(split.entry_point)) {
        split.entry_point.insert(0, "entry.");
    }
    split.members[split.entry_point] = std::move(entry);

    redirect_references(split);
    return split;
}

void require_closed(const SchemaSet& members) {
    std::map<std::string, Wiring> wirings;
    for (const auto& [name, member] : members) {
        wirings[name] = Wiring::of(member);
    }

    const auto resolves = [&](const std::string& member, const Target& target) {
        if (!members.contains(member)) {
            return false;
        }
        boost::system::error_code code;
        return target.is_anchor()
                   ? wirings.at(member).anchors.contains(target.fragment)
                   : members.at(member).find_pointer(target.fragment, code) != nullptr;
    };

    for (const auto& [name, wiring] : wirings) {
        for (const auto& [pointer, reference] : wiring.references) {
            const Target target = Target::of(reference);
            if (!resolves(target.member.empty() ? name : target.member, target)) {
                refuse(fmt::format("{} in {} is \"{}\", which is not in the bundle", pointer, name,
                                   shortened(reference, 80)));
            }
        }
    }
}

}  // namespace tenon::store
