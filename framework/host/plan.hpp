#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/host/host.hpp"
#include "tenon/host/request.hpp"

namespace tenon::host {

enum class Action {
    run,
    cached,
    skipped,
    unknown,  ///< It depends on a result that is still to come, or on something that is missing.
};
BOOST_DESCRIBE_ENUM(Action, run, cached, skipped, unknown)

struct PlannedAction {
    std::string node;
    std::string node_id;
    Action action = Action::unknown;
    std::vector<std::string> reasons;
};
BOOST_DESCRIBE_STRUCT(PlannedAction, (), (node, node_id, action, reasons))

struct ActionCounts {
    int run = 0;
    int cached = 0;
    int skipped = 0;
    int unknown = 0;

    void add(Action action);
};
BOOST_DESCRIBE_STRUCT(ActionCounts, (), (run, cached, skipped, unknown))

struct PlanReport {
    bool up_to_date = false;
    std::optional<Path> run;  ///< The run that is up to date.
    ActionCounts counts;
    std::vector<PlannedAction> cases;  ///< In case order.
    /// The nodes whose cases wait for an axis that another node's values will give.
    std::vector<std::string> unexpanded_nodes;
    /// The secrets that cases name and that are not set. `run` refuses to start without them.
    std::vector<std::string> missing_secrets;
};
BOOST_DESCRIBE_STRUCT(PlanReport, (),
                      (up_to_date, run, counts, cases, unexpanded_nodes, missing_secrets))

/// Checks a document, and says what `run` would do and why. Throws the document's faults. It writes
/// nothing in the output root or the cache, and needs no application.
PlanReport plan(const Host& host, const RunRequest& request, const Controls& controls = {});

}  // namespace tenon::host
