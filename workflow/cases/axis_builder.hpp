#pragma once

#include <map>
#include <vector>

#include "tenon/workflow/cases/axis_reader.hpp"
#include "tenon/workflow/cases/case_table.hpp"

namespace tenon::workflow {

/// Gives axes their values in two steps, so that a limit is met before anything large is built.
/// Faults are placed.
class AxisBuilder {
public:
    AxisBuilder(const Model& model, Grid& grid, const CaseTable& cases);

    /// Reads and counts the lists of an axis whose parents are known and whose producers have
    /// finished. Throws LIMIT_EXCEEDED if the workflow then has too many cases.
    void count(AxisId axis);

    /// Makes an axis that has been counted known. A value that occurs twice is a fault.
    void build(AxisId axis);

    /// After a fault: makes the axis known, with one entry that blocks the cases on it.
    void block(AxisId axis);

    const AxisReader& reader() const { return reader_; }

private:
    void require_within_limits(AxisId axis) const;
    void add_entries(AxisId axis, std::size_t number, AxisList& list);
    [[noreturn]] void refuse_repeat(AxisId axis, const AxisList& list, std::size_t first,
                                    std::size_t second, const json::value& value) const;

    const Model& model_;
    Grid& grid_;
    const CaseTable& cases_;
    AxisReader reader_;

    std::map<AxisId, std::vector<AxisList>> counted_;
    std::uint64_t value_count_ = 0;

    /// Each set of axes that is ever enumerated -> how many nodes vary over just that set.
    std::map<AxisSet, std::size_t> enumerated_;
};

}  // namespace tenon::workflow
