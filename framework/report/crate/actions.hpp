#pragma once

#include <map>
#include <string>
#include <utility>

#include "tenon/report/crate/workflow.hpp"

namespace tenon::report {

/// Adds what was done: an action for the run, for each node, and for each case that began.
class CrateActions {
public:
    CrateActions(Entities& crate, const RunEvidence& run, const CrateWorkflow& workflow);

    Entity& run_action() { return run_; }

    void add_cases();

private:
    void add_case(const CaseEvidence& records, const CrateStep& step);
    Entity& add_action(const evidence::Trace& trace, const CrateStep& step);
    void add_to_step(const Entity& action, const std::string& node, const CrateStep& step);
    void add_settings(Entity& action, const CaseEvidence& records, Entity& tool);
    Entity& add_input(const CaseEvidence& records, const evidence::InputRecord& input);
    void add_results(Entity& action, const CaseEvidence& records, const CrateStep& step);
    void add_logs(const Entity& action, const CaseEvidence& records);

    Entities& crate_;
    const RunEvidence& evidence_;
    const CrateWorkflow& workflow_;
    Entity& run_;

    std::map<std::pair<std::string, std::string>, Entity*> outputs_;  ///< By case and name.
    std::map<std::pair<std::string, Digest>, Entity*> sources_;       ///< By path and content.
};

}  // namespace tenon::report
