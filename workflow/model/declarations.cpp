#include "tenon/workflow/model/declarations.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"

namespace tenon::workflow {
namespace {

/// Leaves room for a digest in the 200 bytes of a case's id.
constexpr std::size_t longest_name = 160;

bool is_name(std::string_view name) {
    const auto is_allowed = [](unsigned char character) {
        return std::isalnum(character) != 0 || character == '_' || character == '-';
    };
    return !name.empty() && std::isalpha(static_cast<unsigned char>(name.front())) != 0 &&
           std::ranges::all_of(name, is_allowed);
}

/// The members of a section. One whose name is at fault is still among them, so that its uses
/// cause no further fault.
std::vector<Origin> members_of(const Scope& scope, std::string_view section, FaultList& faults) {
    const std::optional<Origin> map =
        Origin{scope.document, &scope.document->root()}.member(section);
    if (!map || !faults.require_map(*map, fmt::format("`{}`", section),
                                    "write one `name: ...` to a line, with no dash before it")) {
        return {};
    }

    std::vector<Origin> members = map->children();
    for (const Origin& member : members) {
        const std::string name = scope.prefix + member->key;
        if (!is_name(member->key) || name.size() > longest_name) {
            faults.add(member.placed_at_key(
                {.code = "INVALID_VALUE",
                 .message = fmt::format("'{}' cannot be a name", shortened(name, longest_name)),
                 .hint = fmt::format("a name starts with a letter, and has at most {} letters, "
                                     "digits, _ and -",
                                     longest_name)}));
        }
    }
    return members;
}

}  // namespace

Scope& open_scope(Model& model, Scope opened, FaultList& faults) {
    Scope& scope = model.scopes.emplace_back(std::move(opened));

    for (const Origin& member : members_of(scope, "inputs", faults)) {
        scope.inputs[member->key] = static_cast<InputId>(model.inputs.size());
        InputModel& input = model.inputs.emplace_back();
        input.name = scope.prefix + member->key;
        faults.noting([&] { input.declaration.emplace(member); });
    }

    scope.first_axis = static_cast<AxisId>(model.axes.size());
    for (const Origin& member : members_of(scope, "axes", faults)) {
        scope.axes[member->key] = static_cast<AxisId>(model.axes.size());
        Template& form = model.templates.emplace_back(make_template(&scope, member, faults));
        model.axes.push_back({.name = scope.prefix + member->key, .form = &form});
    }
    scope.end_axis = static_cast<AxisId>(model.axes.size());
    return scope;
}

std::vector<NodeId> declare_nodes(Model& model, Scope& scope, const Heritage& heritage,
                                  FaultList& faults) {
    std::vector<NodeId> ids;
    for (const Origin& member : members_of(scope, "nodes", faults)) {
        ids.push_back(static_cast<NodeId>(model.nodes.size()));
        scope.nodes[member->key] = ids.back();
        model.nodes.push_back({heritage, scope.prefix + member->key, &scope, member});
    }

    const Origin root{scope.document, &scope.document->root()};
    const std::optional<Origin> section = root.member("nodes");
    if (ids.empty() && (section ? (*section)->is_map() : !root.misspells("nodes"))) {
        faults.add(section.value_or(root), "MISSING_KEY", "the workflow has no `nodes`",
                   "add `nodes`, a map from a name to a `route` and its fields `with`");
    }
    return ids;
}

void declare_offers(Model& model, Scope& scope, FaultList& faults) {
    const auto declare = [&](std::string_view section, Templates& offers) {
        for (const Origin& member : members_of(scope, section, faults)) {
            offers[member->key] =
                &model.templates.emplace_back(make_template(&scope, member, faults));
        }
    };
    declare("outputs", scope.outputs);
    declare("values", scope.values);
}

}  // namespace tenon::workflow
