#include "tenon/workflow/cases/results.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/record.hpp"

namespace tenon::workflow {
namespace {

/// The nodes that have a part in the rows of one set of axes.
struct RowNodes {
    std::vector<NodeId> widest;   ///< They vary over just that set.
    std::vector<NodeId> members;  ///< Over that set or a part of it.
    std::set<NodeId> judged;      ///< The widest, and their ancestors but for those they gather.
};

/// The status of a row, from those of its cases.
class RowStatus {
public:
    void add(const NodeModel& node, const CaseResult* result, bool is_widest) {
        const Status status = result != nullptr ? result->outcome.status : Status::cancelled;
        if (status == Status::skipped && (result->outcome.left_out || !is_widest)) {
            return;
        }

        any_ran_ = any_ran_ || is_widest;
        // The case of a nested workflow executes nothing.
        seen_.insert(is_success(status) && node.route == nullptr ? Status::cached : status);
    }

    Status status() const {
        using enum Status;
        for (const Status worst : {failed, timed_out, cancelled, skipped}) {
            if (seen_.contains(worst)) {
                return worst;
            }
        }
        if (!any_ran_) {
            return skipped;
        }
        return seen_.contains(succeeded) ? succeeded : cached;
    }

private:
    std::set<Status> seen_;
    bool any_ran_ = false;
};

class ResultsBuilder {
public:
    ResultsBuilder(const Model& model, const Grid& grid, const CaseTable& cases)
        : model_(model), grid_(grid), cases_(cases), point_(grid.blank_point()) {
        for (const Definition definition : model.order) {
            if (definition.kind == Definition::Kind::node && has_cases(definition.id)) {
                nodes_.push_back(definition.id);
            }
        }
    }

    ResultsTable build() {
        for (const AxisSet& axes : widest_sets()) {
            add_rows(nodes_for(axes));
        }

        for (const auto& [rank, columns] : axis_columns_) {
            table_.axis_columns.insert(table_.axis_columns.end(), columns.begin(), columns.end());
        }
        for (const NodeId node : nodes_) {
            const std::set<std::string>& columns = value_columns_[node];
            table_.value_columns.insert(table_.value_columns.end(), columns.begin(), columns.end());
        }
        return std::move(table_);
    }

private:
    bool has_cases(NodeId node) const {
        return std::ranges::any_of(cases_.of(node).vertices,
                                   [](VertexId vertex) { return vertex != no_vertex; });
    }

    std::vector<AxisSet> widest_sets() const {
        std::vector<AxisSet> sets;
        for (const NodeId node : nodes_) {
            const AxisSet& axes = model_.nodes[node].axes();
            const auto covers = [&](const AxisSet& set) {
                return std::ranges::includes(set, axes);
            };
            if (std::ranges::none_of(sets, covers)) {
                std::erase_if(sets,
                              [&](const AxisSet& set) { return std::ranges::includes(axes, set); });
                sets.push_back(axes);
            }
        }
        return sets;
    }

    RowNodes nodes_for(const AxisSet& axes) const {
        RowNodes row;
        for (const NodeId node : nodes_) {
            if (std::ranges::includes(axes, model_.nodes[node].axes())) {
                row.members.push_back(node);
            }
            if (axes == model_.nodes[node].axes()) {
                row.widest.push_back(node);
            }
        }

        const auto judge_producers = [&](const Usage& usage) {
            for (const Wait& wait : usage.waits) {
                if (wait.kept == model_.nodes[wait.node].axes()) {
                    row.judged.insert(wait.node);
                }
            }
        };
        row.judged.insert(row.widest.begin(), row.widest.end());
        for (const AxisId axis : axes) {
            judge_producers(*model_.axes[axis].form->usage);
        }
        for (const NodeId node : row.members | std::views::reverse) {
            if (row.judged.contains(node)) {
                judge_producers(model_.nodes[node].usage);
            }
        }
        return row;
    }

    void add_rows(const RowNodes& nodes) {
        const Space& space = *cases_.of(nodes.widest.front()).space;
        for (std::size_t index = 0; index < space.size(); ++index) {
            const auto has_vertex = [&](NodeId node) {
                return cases_.of(node).vertices[index] != no_vertex;
            };
            if (std::ranges::any_of(nodes.widest, has_vertex)) {
                space.place(index, point_);
                table_.rows.emplace_back(make_row(space, nodes));
            }
        }
    }

    json::object make_row(const Space& space, const RowNodes& nodes) {
        json::object row;
        for (const AxisId axis : space.axes()) {
            const Value& value = grid_[axis].entries[point_[axis]].value;
            const std::string& name = model_.axes[axis].name;
            if (value.is_known()) {
                add_axis(row, axis, name == "status" ? "axes.status" : name,
                         cases_.without_handles(*value));
            }
        }
        row["status"] = nullptr;

        RowStatus status;
        for (const NodeId node : nodes.members) {
            const VertexId vertex = cases_.at(node, point_);
            if (vertex == no_vertex) {
                continue;
            }

            const CaseResult* result = cases_[vertex].result.get();
            const bool is_widest = cases_.of(node).space == &space;
            if (nodes.judged.contains(node)) {
                status.add(model_.nodes[node], result, is_widest);
            }
            if (result != nullptr) {
                add_values(row, node, result->outcome.values, is_widest);
            }
        }
        row["status"] = name_of(status.status());
        return row;
    }

    void add_axis(json::object& row, AxisId axis, const std::string& column, json::value value) {
        if (json::object* fields = value.if_object()) {
            for (json::key_value_pair& field : *fields) {
                add_axis(row, axis, fmt::format("{}.{}", column, std::string_view(field.key())),
                         std::move(field.value()));
            }
            return;
        }

        row[column] = std::move(value);
        if (axis_column_names_.insert(column).second) {
            axis_columns_[model_.axes[axis].rank].push_back(column);
        }
    }

    void add_values(json::object& row, NodeId node, const json::object& values, bool is_widest) {
        // By name, since the cache need not keep the order in which a step wrote them.
        std::map<std::string_view, const json::value*> sorted;
        for (const json::key_value_pair& member : values) {
            if (is_widest || member.value().is_primitive()) {
                sorted.emplace(member.key(), &member.value());
            }
        }

        for (const auto& [name, value] : sorted) {
            std::string column = fmt::format("{}.{}", model_.nodes[node].name, name);
            if (axis_column_names_.contains(column)) {
                column.insert(0, "nodes.");
            }
            row[column] = *value;
            if (value->is_primitive()) {
                value_columns_[node].insert(std::move(column));
            }
        }
    }

    const Model& model_;
    const Grid& grid_;
    const CaseTable& cases_;
    Point point_;
    std::vector<NodeId> nodes_;  ///< Those with cases, in dependency order.

    ResultsTable table_;
    std::map<std::size_t, std::vector<std::string>> axis_columns_;  ///< By rank.
    std::set<std::string> axis_column_names_;
    std::map<NodeId, std::set<std::string>> value_columns_;
};

}  // namespace

ResultsTable tabulate_results(const Model& model, const Grid& grid, const CaseTable& cases) {
    return ResultsBuilder(model, grid, cases).build();
}

}  // namespace tenon::workflow
