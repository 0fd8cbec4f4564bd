#pragma once

#include "tenon/workflow/cases/case_table.hpp"
#include "tenon/workflow/graph.hpp"

namespace tenon::workflow {

/// A row for each case of each set of axes that no node's axes go beyond.
ResultsTable tabulate_results(const Model& model, const Grid& grid, const CaseTable& cases);

}  // namespace tenon::workflow
