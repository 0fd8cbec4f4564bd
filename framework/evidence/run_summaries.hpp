#pragma once

#include <vector>

#include "tenon/evidence/run_writer.hpp"
#include "tenon/workflow/graph.hpp"
#include "tenon/workflow/workflow.hpp"

namespace tenon::evidence {

/// Writes graph.snapshot.json.
void write_graph_snapshot(RunWriter& run, const workflow::Workflow& workflow,
                          const Digest& fingerprint);

/// Writes results.csv and results.json.
void write_results(RunWriter& run, workflow::ResultsTable table);

/// Writes the records that list every case: the output index, the plan, the lineage, the checks,
/// the timeline and the scheduler's last state. `cases` are in case order.
RunSummary write_case_lists(RunWriter& run, const std::vector<const CaseSummary*>& cases);

}  // namespace tenon::evidence
