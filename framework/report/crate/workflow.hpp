#pragma once

#include <map>
#include <string>

#include "tenon/report/crate/entities.hpp"
#include "tenon/report/run_evidence.hpp"

namespace tenon::report {

/// A node as a crate has it.
struct CrateStep {
    Entity* step = nullptr;
    Entity* tool = nullptr;  ///< Or the workflow that the node holds.
    std::size_t position = 0;
    bool is_last = true;  ///< No other node uses it, so its outputs are the workflow's.
};

/// What was to be done.
struct CrateWorkflow {
    Entity* main = nullptr;
    std::map<std::string, CrateStep> steps;  ///< By node.
};

/// Adds the documents, and a step and a tool for each node.
CrateWorkflow add_workflow(Entities& crate, const RunEvidence& run);

}  // namespace tenon::report
