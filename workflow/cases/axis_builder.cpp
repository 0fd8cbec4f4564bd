#include "tenon/workflow/cases/axis_builder.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/workflow/cases/labels.hpp"
#include "tenon/workflow/expression/file_handle.hpp"
#include "tenon/workflow/graph.hpp"

namespace tenon::workflow {
namespace {

/// Over all axes, since those that no node uses make no cases.
constexpr std::uint64_t axis_value_limit = 4 * case_limit;

[[noreturn]] void refuse_cases(const AxisModel& axis, std::string_view excess) {
    throw Error(axis.form->origin.placed(
        Fault{.code = "LIMIT_EXCEEDED",
              .message =
                  fmt::format("with axis '{}', {}; the limit is {}", axis.name, excess, case_limit),
              .hint = "use fewer values, or a `sample` in place of a full grid"}));
}

}  // namespace

AxisBuilder::AxisBuilder(const Model& model, Grid& grid, const CaseTable& cases)
    : model_(model), grid_(grid), cases_(cases), reader_(model) {
    for (const NodeModel& node : model.nodes) {
        enumerated_[node.axes()] += node.listed != nullptr ? 1 : 0;
    }
    for (const Template& part : model.templates) {
        enumerated_.try_emplace(part.usage->axes);
        for (const AxisSet& span : part.usage->spans) {
            enumerated_.try_emplace(span);
        }
    }
    enumerated_.try_emplace(model.offered_axes());
}

void AxisBuilder::count(AxisId axis) {
    const AxisModel& declared = model_.axes[axis];
    const Space& parents = grid_.space(declared.parents());
    CaseEvaluator evaluator(model_, grid_, cases_);

    std::vector<AxisList> lists;
    std::vector<std::uint32_t> starts = {0};
    for (std::size_t index = 0; index < parents.size(); ++index) {
        evaluator.move_to(parents, index);

        FaultList faults;
        faults.noting(declared.form->origin,
                      [&] { lists.push_back(reader_.read(evaluator, declared)); });
        faults.throw_if_any();

        const std::uint64_t added = lists.back().count;
        if (added > case_limit - starts.back()) {
            refuse_cases(declared, fmt::format("there would be at least {} values",
                                               std::max(added, added + starts.back())));
        }
        starts.push_back(starts.back() + static_cast<std::uint32_t>(added));
    }

    value_count_ += starts.back();
    grid_[axis] = {.parents = &parents, .starts = std::move(starts)};
    counted_[axis] = std::move(lists);
    require_within_limits(axis);
}

void AxisBuilder::require_within_limits(AxisId axis) const {
    const AxisModel& declared = model_.axes[axis];
    if (value_count_ > axis_value_limit) {
        refuse_cases(declared, fmt::format("the axes together have {} values", value_count_));
    }

    double case_count = 0;
    double widest = 0;
    for (const auto& [axes, node_count] : enumerated_) {
        const double combinations = grid_.count(axes, case_limit);
        case_count += combinations * static_cast<double>(node_count);
        widest = std::max(widest, combinations);
    }

    if (case_count > case_limit) {
        refuse_cases(declared, fmt::format("there would be at least {:.0f} cases", case_count));
    }
    if (widest > case_limit) {
        refuse_cases(declared,
                     fmt::format("an expression would span at least {:.0f} cases", widest));
    }
}

void AxisBuilder::build(AxisId axis) {
    std::vector<AxisList> lists = std::move(counted_.extract(axis).mapped());
    grid_[axis].entries.reserve(grid_[axis].starts.back());

    FaultList faults;
    faults.noting(model_.axes[axis].form->origin, [&] {
        for (std::size_t number = 0; number < lists.size(); ++number) {
            add_entries(axis, number, lists[number]);
        }
    });
    faults.throw_if_any();
    grid_[axis].known = true;
}

void AxisBuilder::add_entries(AxisId axis, std::size_t number, AxisList& list) {
    std::vector<AxisEntry>& entries = grid_[axis].entries;
    if (!list.absence.is_known()) {
        entries.push_back({.value = list.absence});
        return;
    }

    json::array values = list.build();
    if (!list.table.empty()) {
        grid_[axis].table_folders[number] = directory_of(list.table);
        grid_[axis].text_columns.merge(list.text_columns);
    }

    // The entries were reserved, so their labels stay where they are.
    std::unordered_map<std::string_view, std::size_t> positions(values.size());
    for (json::value& value : values) {
        std::string label = holds_file(value)
                                ? label_of(value, cases_.without_handles(value), list.label_folder)
                                : label_of(value, value, "");
        const AxisEntry& entry = entries.emplace_back(Value(std::move(value)), std::move(label));

        const auto [first, is_new] = positions.emplace(entry.label, positions.size());
        if (!is_new) {
            refuse_repeat(axis, list, first->second, positions.size(), *entry.value);
        }
    }
}

void AxisBuilder::refuse_repeat(AxisId axis, const AxisList& list, std::size_t first,
                                std::size_t second, const json::value& value) const {
    const std::string& name = model_.axes[axis].name;
    Fault fault{.code = "DUPLICATE_VALUE",
                .hint =
                    "to run a case several times, add an axis such as `repeat: [1, 2, 3]` and "
                    "give the node `each: [repeat]`"};

    if (!list.table.empty()) {
        fault.message =
            fmt::format("this row of axis '{}' repeats line {}", name, list.lines[first]);
        throw Error(reader_.placed_in_table(std::move(fault), list.table, list.lines[second]));
    }
    fault.message = fmt::format("axis '{}' has the value {} twice", name, shown(value));
    fault.pointer = fmt::format("/{}", second);

    const Element* written = model_.axes[axis].form->origin->at(fault.pointer);
    if (written != nullptr && value.is_number() && written->scalar.is_number() &&
        written->spelling != number_text(value)) {
        fault.hint += fmt::format("; if it is text, write '{}'", written->spelling);
    }
    throw Error(std::move(fault));
}

void AxisBuilder::block(AxisId axis) {
    const AxisModel& declared = model_.axes[axis];
    const Space& parents = grid_.space(declared.parents());
    const AxisEntry entry{
        .value = Value::blocked(fmt::format("axis '{}' could not be expanded", declared.name))};

    AxisValues& values = grid_[axis];
    value_count_ -= values.starts.empty() ? 0 : values.starts.back();
    counted_.erase(axis);

    values = {.parents = &parents,
              .starts = std::vector<std::uint32_t>(parents.size() + 1),
              .entries = std::vector(parents.size(), entry),
              .known = true};
    std::iota(values.starts.begin(), values.starts.end(), 0);
}

}  // namespace tenon::workflow
