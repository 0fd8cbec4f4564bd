#include "tenon/workflow/model/selection.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

namespace tenon::workflow {
namespace {

using DefinitionSet = std::set<std::pair<Definition::Kind, std::uint32_t>>;

DefinitionSet named_nodes(Model& model, const std::vector<std::string>& only, FaultList& faults) {
    Names names;
    for (NodeId id = 0; id < model.nodes.size(); ++id) {
        names[model.nodes[id].name] = id;
    }

    DefinitionSet named;
    for (const std::string& wanted : only) {
        const std::string name = wanted.substr(0, wanted.find('@'));
        faults.noting([&] {
            if (!names.contains(name)) {
                refuse_name("UNKNOWN_NAME", fmt::format("--only: there is no node '{}'", name),
                            name, names_in(names));
            }

            const NodeId id = names.at(name);
            named.emplace(Definition::Kind::node, id);
            if (name == wanted) {
                model.nodes[id].wanted_whole = true;
            } else {
                model.wanted_cases[id].push_back(wanted);
            }
        });
    }
    return named;
}

void add_dependencies(const Model& model, DefinitionSet& selected) {
    for (const Definition definition : model.order | std::views::reverse) {
        if (selected.contains({definition.kind, definition.id})) {
            for (const Dependency& dependency : model.dependencies_of(definition)) {
                selected.emplace(dependency.on.kind, dependency.on.id);
            }
        }
    }
}

/// The nodes that a node's expressions name, also through the axes that it names.
std::set<NodeId> used_nodes(const Model& model, const NodeModel& node) {
    Usage usage;
    for (const Template* part : model.templates_of(node)) {
        usage.add(*part->usage);
    }
    for (const Dependency& axis : node.each) {
        usage.add({.named_axes = {axis.on.id}});
    }
    for (const AxisId axis : AxisSet(usage.named_axes)) {
        usage.add(*model.axes[axis].form->usage);
    }

    std::set<NodeId> used;
    for (const Wait& wait : usage.waits) {
        used.insert(wait.node);
    }
    return used;
}

Node listing_of(const Model& model, const NodeModel& node) {
    Node listed{.name = node.name,
                .route = node.route,
                .directory = node.scope->directory,
                .allowed_failures = node.allowed_failures};
    for (const AxisId axis : model.in_case_order(node.axes())) {
        listed.axes.push_back(model.axes[axis].name);
    }

    std::set<NodeId> seen = used_nodes(model, node);
    for (const NodeId used : seen) {
        listed.uses.push_back(model.nodes[used].name);
    }
    for (const Wait& wait : node.usage.waits) {
        if (seen.insert(wait.node).second) {
            listed.needs.push_back(model.nodes[wait.node].name);
        }
    }

    const auto is_conditional = [&](NodeId id) {
        return model.nodes[id].listed != nullptr && model.nodes[id].listed->is_conditional;
    };
    listed.is_conditional = !node.conditions.empty() || std::ranges::any_of(seen, is_conditional);
    return listed;
}

}  // namespace

void select_nodes(Model& model, const std::vector<std::string>& only, FaultList& faults) {
    DefinitionSet selected = named_nodes(model, only, faults);
    add_dependencies(model, selected);

    // Nodes point into the list, so it must never grow beyond this.
    model.listed_nodes.reserve(model.nodes.size());
    for (const Definition definition : model.order) {
        if (!only.empty() && !selected.contains({definition.kind, definition.id})) {
            continue;
        }

        if (definition.kind == Definition::Kind::axis) {
            model.axes[definition.id].selected = true;
        } else if (definition.kind == Definition::Kind::node) {
            NodeModel& node = model.nodes[definition.id];
            node.listed = &model.listed_nodes.emplace_back(listing_of(model, node));
            node.wanted_whole = node.wanted_whole || model.wanted_cases.empty();
        }
    }
}

}  // namespace tenon::workflow
