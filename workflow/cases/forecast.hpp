#pragma once

#include <memory>
#include <vector>

#include "tenon/workflow/cases/case_table.hpp"

namespace tenon::workflow {

/// What the check has learnt of one case.
struct Prospect {
    enum class Kind {
        uncertain,  ///< It waits on values, or has a fault, or was not checked.
        certain,
        left_out,
    };

    Kind kind = Kind::uncertain;
    std::shared_ptr<const registry::Inspection> inspection;  ///< Null if its names are not known.
    std::unique_ptr<Offers> offers;                          ///< Of a nested workflow.
};

/// The cases before the run: their outputs are known, and their values are not. A node on an axis
/// that is not known yet has a stand-in case for each combination of its other axes.
class Forecast : public Ledger {
public:
    Forecast(const Model& model, Grid& grid, const CaseTable& cases);

    /// Of a selected node.
    const Space& space_of(NodeId node) const { return *nodes_[node].space; }

    /// Different cases may be written at once, while no expression that names them is evaluated.
    Prospect& at(NodeId node, std::size_t index) { return nodes_[node].prospects[index]; }

    bool is_forecast() const override { return true; }

    Standing standing(NodeId node, const Point& point) const override;
    Value read(const Expression& reference, const Point& point) const override;

private:
    struct NodeProspects {
        const Space* space = nullptr;
        std::vector<Prospect> prospects;
    };

    const Prospect& prospect_at(NodeId node, const Point& point) const;

    const Model& model_;
    const CaseTable& cases_;
    std::vector<NodeProspects> nodes_;
};

/// An unknown, or a fault with no place if the inspection, which may be null, rules the value out.
Value forecast_value(const NodeModel& node, const registry::Inspection* inspection,
                     const Expression& reference);

}  // namespace tenon::workflow
