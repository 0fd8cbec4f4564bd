#include "tenon/workflow/workflow.hpp"

#include <algorithm>

#include "tenon/workflow/graph.hpp"
#include "tenon/workflow/model/analysis.hpp"
#include "tenon/workflow/model/binder.hpp"
#include "tenon/workflow/model/document_reader.hpp"
#include "tenon/workflow/model/fields.hpp"
#include "tenon/workflow/model/ordering.hpp"
#include "tenon/workflow/model/selection.hpp"

namespace tenon::workflow {
namespace {

/// Nobody wants to wait for a large study to be checked, only to hear of a slip of the pen.
constexpr std::size_t most_cases_checked_after_a_fault = 20'000;

/// What the fields show without any case. A node with a condition may do without its files.
void add_faults_of_fields(const Model& model, FaultList& faults) {
    faults.add(model.field_faults.faults());
    for (const NodeModel& node : model.nodes) {
        if (node.route == nullptr || !node.conditions.empty()) {
            continue;
        }

        json::value parameters = node.with->literal;
        faults.noting([&] {
            prepare_fields(node, parameters, [&](auto, std::string_view path) -> const Source& {
                return model.sources.require(node.scope->directory, path);
            });
        });
    }
}

template <class Nodes>
std::vector<const registry::Route*> routes_of(const Nodes& nodes) {
    std::vector<const registry::Route*> routes;
    for (const auto& node : nodes) {
        if (node.route != nullptr && std::ranges::find(routes, node.route) == routes.end()) {
            routes.push_back(node.route);
        }
    }

    std::ranges::sort(routes, {}, &registry::Route::name);
    return routes;
}

}  // namespace

Path folder_of(const Path& document) {
    return resolved_path(document.has_parent_path() ? document.parent_path() : ".");
}

Workflow::Workflow(const LoadRequest& request, const registry::Registry& registry,
                   registry::RouteCaller* caller)
    : model_(std::make_unique<Model>(folder_of(request.document))) {
    model_->excluded = request.excluded;
    model_->top_document.emplace(request.document.string(), request.text);

    FaultList faults;
    read_documents(*model_, request, registry, faults);
    bind_templates(*model_, faults);
    order_definitions(*model_, faults);

    // A misspelt axis hides what a node varies over, and a sound gather would then seem wrong.
    FaultList doubtful;
    analyse_usage(*model_, faults.empty() ? faults : doubtful);
    select_nodes(*model_, request.only, faults);
    if (faults.empty()) {
        return;
    }

    // One pass should tell all that it can.
    if (caller != nullptr) {
        faults.noting([&] {
            Graph rest(*this, *caller);
            if (rest.size() <= most_cases_checked_after_a_fault) {
                rest.check(1, {});
            }
        });
    }
    add_faults_of_fields(*model_, faults);
    faults.throw_if_any();
}

Workflow::~Workflow() = default;

const Path& Workflow::directory() const {
    return model_->sources.root();
}

const registry::Route* Workflow::standalone_route() const {
    return model_->standalone_route;
}

const json::value& Workflow::authored() const {
    return model_->authored;
}

std::optional<json::value> Workflow::authored_schema() const {
    if (const registry::Route* route = standalone_route()) {
        return standalone_schema(*route);
    }
    return workflow_schema(routes_of(model_->nodes));
}

std::vector<const registry::Route*> Workflow::routes() const {
    return routes_of(nodes());
}

const json::object& Workflow::inputs() const {
    return model_->plain_inputs;
}

const std::vector<Node>& Workflow::nodes() const {
    return model_->listed_nodes;
}

}  // namespace tenon::workflow
