#include "tenon/workflow/cases/forecast.hpp"

#include <algorithm>

namespace tenon::workflow {

Forecast::Forecast(const Model& model, Grid& grid, const CaseTable& cases)
    : model_(model), cases_(cases), nodes_(model.nodes.size()) {
    for (NodeId node = 0; node < nodes_.size(); ++node) {
        if (model.nodes[node].listed != nullptr) {
            nodes_[node].space = &grid.space(grid.known_among(model.nodes[node].axes()));
            nodes_[node].prospects.resize(nodes_[node].space->size());
        }
    }
}

const Prospect& Forecast::prospect_at(NodeId node, const Point& point) const {
    static const Prospect unchecked;
    const NodeProspects& known = nodes_[node];
    return known.space == nullptr ? unchecked : known.prospects[known.space->index_of(point)];
}

Standing Forecast::standing(NodeId node, const Point& point) const {
    switch (prospect_at(node, point).kind) {
        case Prospect::Kind::certain:
            return {};
        case Prospect::Kind::left_out:
            return {Value::left_out("")};
        default:
            return {Value::unknown()};
    }
}

Value Forecast::read(const Expression& reference, const Point& point) const {
    const NodeModel& node = model_.nodes[reference.target];
    const Prospect& prospect = prospect_at(reference.target, point);
    if (reference.kind == Expression::Kind::status) {
        return Value::unknown();
    }
    if (prospect.kind == Prospect::Kind::left_out) {
        return Value::left_out("");
    }

    const bool is_certain = prospect.kind == Prospect::Kind::certain;
    if (node.inner != nullptr) {
        return is_certain ? read_offers(node, *prospect.offers, reference) : Value::unknown();
    }
    if (reference.kind == Expression::Kind::values) {
        return forecast_value(node, prospect.inspection.get(), reference);
    }
    if (!prospect.inspection) {
        return Value::unknown();
    }

    const VertexId vertex = is_certain ? cases_.at(reference.target, point) : no_vertex;
    Value outputs = read_outputs(node, vertex, prospect.inspection->outputs, reference);
    return is_certain ? std::move(outputs) : Value::unknown();
}

Value forecast_value(const NodeModel& node, const registry::Inspection* inspection,
                     const Expression& reference) {
    if (inspection == nullptr || !reference.name) {
        return Value::unknown();
    }
    if (!inspection->has_values) {
        refuse_member(node, false, *reference.name, {});
    }

    const auto& names = inspection->found.value_names;
    if (names && std::ranges::find(*names, *reference.name) == names->end()) {
        refuse_member(node, false, *reference.name, *names);
    }
    return Value::unknown();
}

}  // namespace tenon::workflow
