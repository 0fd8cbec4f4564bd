#include "tenon/workflow/model/model.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace tenon::workflow {

std::vector<Template*> Model::templates_of(const NodeModel& node) const {
    std::vector<Template*> all = node.conditions;
    all.insert(all.end(), node.requirements.begin(), node.requirements.end());
    const auto add_each = [&](const Templates& named) {
        for (const auto& [name, part] : named) {
            all.push_back(part);
        }
    };

    add_each(node.policy_keys);
    if (node.with != nullptr) {
        all.push_back(node.with);
    }
    if (node.inner != nullptr) {
        add_each(node.inner->outputs);
        add_each(node.inner->values);
        for (const auto& [name, input] : node.inner->inputs) {
            if (inputs[input].binding != nullptr) {
                all.push_back(inputs[input].binding);
            }
        }
    }
    return all;
}

std::vector<Template*> Model::templates_of(Definition definition) const {
    if (definition.kind == Definition::Kind::node) {
        return templates_of(nodes[definition.id]);
    }
    if (definition.kind == Definition::Kind::axis) {
        return {axes[definition.id].form};
    }

    Template* binding = inputs[definition.id].binding;
    return binding != nullptr ? std::vector{binding} : std::vector<Template*>();
}

std::vector<Dependency> Model::dependencies_of(Definition definition) const {
    std::vector<Dependency> all;
    for (const Template* part : templates_of(definition)) {
        all.insert(all.end(), part->dependencies.begin(), part->dependencies.end());
    }
    if (definition.kind != Definition::Kind::node) {
        return all;
    }

    const NodeModel& node = nodes[definition.id];
    all.insert(all.begin(), node.each.begin(), node.each.end());
    all.insert(all.begin(), node.needs.begin(), node.needs.end());
    if (node.inner != nullptr) {
        for (const auto& [name, inner] : node.inner->nodes) {
            all.push_back({{Definition::Kind::node, inner}, node.origin});
        }
    }
    return all;
}

AxisSet Model::offered_axes() const {
    AxisSet offered;
    for (const Templates* offers : {&scopes.front().outputs, &scopes.front().values}) {
        for (const auto& [name, part] : *offers) {
            offered = united(offered, part->usage->axes);
        }
    }
    return offered;
}

std::string Model::shown_path(const std::string& source) const {
    return source.starts_with('/') ? source
                                   : (Path(top_document->name()).parent_path() / source).string();
}

std::vector<AxisId> Model::in_case_order(const AxisSet& set) const {
    std::vector<AxisId> ordered = set;
    std::ranges::sort(ordered, {}, [this](AxisId axis) { return axes[axis].rank; });
    return ordered;
}

void refuse_name(std::string code, std::string message, std::string_view name,
                 const std::vector<std::string>& names) {
    throw Error(std::move(code), std::move(message),
                names.empty() ? "there are none" : choices_hint(name, names));
}

void refuse_member(const NodeModel& node, bool is_output, std::string_view name,
                   const std::vector<std::string>& names) {
    const std::string_view noun = is_output ? "output" : "value";
    throw Error(is_output ? "UNKNOWN_OUTPUT" : "UNKNOWN_NAME",
                fmt::format("node '{}' has no {} '{}'", node.name, noun, name),
                names.empty() ? fmt::format("it has no {}s at all", noun)
                              : choices_hint(name, names, "it has"));
}

std::uint32_t look_up(const Names& names, std::string_view noun, std::string_view name) {
    const auto found = names.find(name);
    if (found == names.end()) {
        refuse_name("UNKNOWN_NAME", fmt::format("there is no {} '{}'", noun, name), name,
                    names_in(names));
    }
    return found->second;
}

}  // namespace tenon::workflow
