#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/evidence/fact.hpp"
#include "tenon/evidence/node_records.hpp"

// What a run's records say of one node. Nothing here is verified, and nothing is written.

namespace tenon::host {

/// What a case's directory holds besides its trace.
struct CaseDetails {
    Path directory;
    json::object parameters;
    std::vector<evidence::InputRecord> inputs;
    std::vector<evidence::OutputRecord> outputs;
    std::vector<evidence::AttemptRecord> attempts;
    std::vector<evidence::Fact> reads;  ///< What it was seen to read outside its directory.
};

BOOST_DESCRIBE_STRUCT(CaseDetails, (), (directory, parameters, inputs, outputs, attempts, reads))

struct NodeReport {
    Path run;
    std::string node;
    std::vector<evidence::Trace> cases;   ///< Those that have ended.
    std::vector<std::string> unfinished;  ///< The ids of those that have begun and not ended.
    std::optional<CaseDetails> details;   ///< If there is just one case, and it has ended.
};

BOOST_DESCRIBE_STRUCT(NodeReport, (), (run, node, cases, unfinished, details))

/// `node` is a node's name or a case's id. Throws NOT_A_RUN, UNKNOWN_NODE and INVALID_RECORD.
NodeReport report_node(const Path& run, const std::string& node);

/// Cases with the same status, for the same reasons.
struct Explanation {
    std::vector<std::string> cases;
    evidence::Status status = evidence::Status::skipped;
    std::vector<std::string> reasons;
    std::vector<Fault> failures;
};

BOOST_DESCRIBE_STRUCT(Explanation, (), (cases, status, reasons, failures))

/// Why each of the node's cases ran, was reused or was skipped, in the order of the first of each.
std::vector<Explanation> explain(const NodeReport& report);

}  // namespace tenon::host
