#include "tenon/workflow/model/node_reader.hpp"

#include <fmt/format.h>

#include "tenon/workflow/model/policy_keys.hpp"
#include "tenon/workflow/model/quantity.hpp"

namespace tenon::workflow {
namespace {

class NodeKeyReader {
public:
    NodeKeyReader(Model& model, NodeModel& node, FaultList& faults)
        : model_(model), node_(node), faults_(faults) {}

    void read() {
        require_known_keys();
        read_conditions();
        read_names("needs", Definition::Kind::node, node_.needs);
        read_names("each", Definition::Kind::axis, node_.each);
        read_allowance();
        read_policy();
    }

private:
    /// A field of the route that stands beside `with` is a usual slip.
    void require_known_keys() {
        FaultList unknown;
        unknown.require_known_keys(node_.origin, "a node", node_keys());
        for (Fault fault : unknown.faults()) {
            if (!fault.hint.starts_with("did you mean")) {
                fault.hint = "the fields of a route go under `with`; " + fault.hint;
            }
            faults_.add(std::move(fault));
        }
    }

    /// One item needs no list around it.
    std::vector<Origin> items_of(std::string_view key) const {
        const std::optional<Origin> given = node_.origin.member(key);
        if (!given) {
            return {};
        }
        return (*given)->is_list() ? given->children() : std::vector{*given};
    }

    Template* add_condition(Origin origin, Template::Form form) {
        return &model_.templates.emplace_back(make_condition(node_.scope, origin, form, faults_));
    }

    void read_conditions() {
        if (const std::optional<Origin> condition = node_.origin.member("if")) {
            node_.conditions.push_back(add_condition(*condition, Template::Form::condition));
        }
        for (const Origin& requirement : items_of("require")) {
            node_.requirements.push_back(add_condition(requirement, Template::Form::requirement));
        }
    }

    void read_names(std::string_view key, Definition::Kind kind, std::vector<Dependency>& into) {
        const bool of_nodes = kind == Definition::Kind::node;
        const Names& names = of_nodes ? node_.scope->nodes : node_.scope->axes;
        const std::string_view noun = of_nodes ? "node" : "axis";

        for (const Origin& item : items_of(key)) {
            faults_.noting(item, [&] {
                if (!item->is_text()) {
                    throw Error(
                        "WRONG_TYPE",
                        fmt::format("`{}` lists names, not {}", key, kind_name(item->to_json())),
                        fmt::format("write {}: [<{} name>]", key, noun));
                }
                into.push_back({{kind, look_up(names, noun, item.text())}, item});
            });
        }
    }

    void read_allowance() {
        if (const std::optional<Origin> share = node_.origin.member("allow_failure")) {
            faults_.noting(*share,
                           [&] { node_.allowed_failures = read_share((*share)->to_json()); });
            node_.own_allowance = node_.allowed_failures > 0;
        }
    }

    void read_policy() {
        add_policy_keys(model_, *node_.scope, node_.origin, policy_keys(), node_, faults_);
        fix_policy(node_, faults_);
    }

    Model& model_;
    NodeModel& node_;
    FaultList& faults_;
};

}  // namespace

const std::vector<std::string>& node_keys() {
    static const std::vector<std::string> keys = [] {
        std::vector<std::string> all = {"route", "workflow", "with",          "if",         "needs",
                                        "each",  "require",  "allow_failure", "description"};
        all.insert(all.end(), policy_keys().begin(), policy_keys().end());
        return all;
    }();
    return keys;
}

void add_policy_keys(Model& model, const Scope& scope, Origin map,
                     const std::vector<std::string>& keys, Heritage& heritage, FaultList& faults) {
    for (const std::string& key : keys) {
        if (map->find(key) == nullptr) {
            continue;
        }

        const KeyFilter only_this = [&](std::string_view other) { return other == key; };
        Template& part =
            model.templates.emplace_back(make_template(&scope, map, faults, only_this));

        // Other keys replace what is inherited. These maps add to it, so each sorts after the last.
        const std::string entry =
            key == slurm_key ? fmt::format("{}/{:04}", key, heritage.policy_keys.size()) : key;
        heritage.policy_keys[entry] = &part;
    }
}

void fix_policy(NodeModel& node, FaultList& faults) {
    for (const auto& entry : node.policy_keys) {
        const Template& part = *entry.second;
        faults.noting([&] { apply_policy(part.literal, part.origin, node.fixed_policy); });
    }
    faults.noting(node.origin, [&] { require_one_way_for_each_variable(node.fixed_policy); });
}

void read_node_keys(Model& model, NodeModel& node, FaultList& faults) {
    NodeKeyReader(model, node, faults).read();
}

}  // namespace tenon::workflow
