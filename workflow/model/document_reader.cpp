#include "tenon/workflow/model/document_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/workflow/model/declarations.hpp"
#include "tenon/workflow/model/fields.hpp"
#include "tenon/workflow/model/input_values.hpp"
#include "tenon/workflow/model/nested_documents.hpp"
#include "tenon/workflow/model/node_reader.hpp"
#include "tenon/workflow/model/policy_keys.hpp"

namespace tenon::workflow {
namespace {

std::string_view text_of_key(Origin origin, std::string hint) {
    if (!origin->is_text()) {
        throw Error(
            origin.placed(Fault{.code = "WRONG_TYPE",
                                .message = fmt::format("`{}` must be text, not {}", origin->key,
                                                       kind_name(origin->to_json())),
                                .hint = std::move(hint)}));
    }
    return origin.text();
}

Origin version_of(const Document& document) {
    const std::string hint = fmt::format("start it with `version: {}`, or with the name of a route",
                                         registry::workflow_version);

    FaultList faults;
    const Origin root{&document, &document.root()};
    if (faults.require_map(root, "a document", hint) && !root.member("version")) {
        faults.add(root, "MISSING_KEY", "the document has no `version`", hint);
    }
    faults.throw_if_any();

    text_of_key(*root.member("version"), hint);
    return *root.member("version");
}

class DocumentReader {
public:
    DocumentReader(Model& model, const LoadRequest& request, const registry::Registry& registry,
                   FaultList& faults)
        : model_(model), request_(request), registry_(registry), faults_(faults), nested_(model) {}

    void read_top() {
        const Document& document = *model_.top_document;
        const Origin version = version_of(document);
        model_.authored = document.root().to_json();

        Scope& scope = open_scope(model_, {.document = &document, .directory = "."}, faults_);
        assign_top_inputs(model_, request_, faults_);
        if (version.text() == registry::workflow_version) {
            read_workflow(scope, {});
        } else {
            read_standalone(scope, version);
        }
    }

private:
    const registry::Route* find_route(Origin name) {
        const registry::Route* route = nullptr;
        faults_.noting(name, [&] {
            const std::string_view text = text_of_key(name, "`tenon routes` lists the routes");
            const std::string near =
                near_miss_hint(text, {std::string(registry::workflow_version)});
            if (name->key == "version" && registry_.find(text) == nullptr && !near.empty()) {
                throw Error("UNKNOWN_ROUTE", fmt::format("there is no version '{}'", text), near);
            }
            route = &registry_.require(text);
        });
        return route;
    }

    void read_standalone(Scope& scope, Origin version) {
        model_.standalone_route = find_route(version);
        if (model_.standalone_route == nullptr) {
            return;
        }

        NodeModel& node = model_.nodes.emplace_back();
        node.name = model_.standalone_route->provider();
        node.scope = &scope;
        node.origin = {scope.document, &scope.document->root()};
        node.route = model_.standalone_route;

        const std::size_t earlier_faults = faults_.faults().size();
        add_policy_keys(model_, scope, node.origin, {slurm_key}, node, faults_);
        fix_policy(node, faults_);
        read_fields(node, node.origin, &model_.authored, [](std::string_view key) {
            return key != "inputs" && key != "axes" && key != slurm_key;
        });
        node.is_faulty = faults_.faults().size() > earlier_faults;
    }

    void read_workflow(Scope& scope, Heritage heritage) {
        const Origin root{scope.document, &scope.document->root()};
        faults_.require_known_keys(root, "a workflow",
                                   {"version", "description", "inputs", "axes", "nodes", "outputs",
                                    "values", executor_key, slurm_key});
        add_policy_keys(model_, scope, root, {executor_key, slurm_key}, heritage, faults_);

        for (const NodeId id : declare_nodes(model_, scope, heritage, faults_)) {
            const std::size_t earlier_faults = faults_.faults().size();
            read_node(model_.nodes[id]);
            model_.nodes[id].is_faulty = faults_.faults().size() > earlier_faults;
        }
        declare_offers(model_, scope, faults_);
        scope.end_axis = static_cast<AxisId>(model_.axes.size());
    }

    void read_node(NodeModel& node) {
        if (!faults_.require_map(node.origin, "a node",
                                 "give it a `route` and its fields `with`")) {
            return;
        }
        read_node_keys(model_, node, faults_);

        const std::optional<Origin> route = node.origin.member("route");
        const std::optional<Origin> workflow = node.origin.member("workflow");
        const std::optional<Origin> with = node.origin.member("with");
        if (with && !faults_.require_map(*with, "`with`", "write one `field: value` to a line")) {
            return;
        }

        if (route && workflow) {
            faults_.add(*workflow, "INVALID_VALUE", "a node has both `route` and `workflow`",
                        "keep one of them");
        } else if (workflow) {
            read_nested(node, *workflow);
        } else if (route) {
            node.route = find_route(*route);
            read_with(node, with);
        } else if (!node.origin.misspells("route") && !node.origin.misspells("workflow")) {
            faults_.add(node.origin, "MISSING_KEY",
                        fmt::format("node '{}' has no `route`", node.name),
                        "add a `route` such as tenon.command/1, or a `workflow` to nest");
        }
    }

    void read_with(NodeModel& node, const std::optional<Origin>& with) {
        if (!with) {
            read_fields(node, node.origin, nullptr, [](std::string_view) { return false; });
            return;
        }
        if (const Element* version = (*with)->find("version")) {
            faults_.add({with->document, version}, "UNKNOWN_KEY", "`with` has no key 'version'",
                        "the node's `route` gives the version");
        }

        const bool is_top = node.scope == &model_.scopes.front();
        read_fields(node, *with,
                    is_top ? &model_.authored.at("nodes").at(node.name).at("with") : nullptr,
                    [](std::string_view key) { return key != "version"; });
    }

    /// The expressions of a node whose route is unknown are still checked.
    void read_fields(NodeModel& node, Origin fields, json::value* authored,
                     const KeyFilter& includes) {
        node.with =
            &model_.templates.emplace_back(make_template(node.scope, fields, faults_, includes));
        if (node.route == nullptr) {
            return;
        }

        json::object parameters = {{"version", node.route->name()}};
        for (json::key_value_pair& member : node.with->literal.as_object()) {
            parameters[member.key()] = std::move(member.value());
        }
        node.with->literal = std::move(parameters);
        check_literal_fields(model_, node, authored, faults_);
    }

    void read_nested(NodeModel& holder, Origin path) {
        std::optional<NestedDocuments::Use> use;
        const bool readable = faults_.noting(path, [&] {
            use = nested_.enter(*holder.scope, text_of_key(path, "write the path of a document"));
            if (version_of(*use->document).text() != registry::workflow_version) {
                throw Error("INVALID_VALUE", fmt::format("'{}' is not a workflow", path.text()),
                            fmt::format("a nested document has `version: {}`; a route goes "
                                        "under `route`",
                                        registry::workflow_version));
            }
        });

        if (readable) {
            nested_.count(*use->document, path);
            Scope& scope = open_scope(model_,
                                      {.document = use->document,
                                       .directory = use->directory,
                                       .prefix = holder.name + '.'},
                                      faults_);
            holder.inner = &scope;
            assign_nested_inputs(model_, holder, faults_);
            read_workflow(scope, static_cast<const Heritage&>(holder));
        }
        if (use) {
            nested_.leave();
        }
    }

    Model& model_;
    const LoadRequest& request_;
    const registry::Registry& registry_;
    FaultList& faults_;
    NestedDocuments nested_;
};

}  // namespace

void read_documents(Model& model, const LoadRequest& request, const registry::Registry& registry,
                    FaultList& faults) {
    DocumentReader(model, request, registry, faults).read_top();
}

}  // namespace tenon::workflow
