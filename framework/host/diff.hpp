#pragma once

#include "tenon/host/changes.hpp"

namespace tenon::host {

struct ComparedRun {
    Path run;
    std::string run_id;
    Digest seal;
    evidence::RunStatus status = evidence::RunStatus::succeeded;
    evidence::Counts counts;
};

BOOST_DESCRIBE_STRUCT(ComparedRun, (), (run, run_id, seal, status, counts))

/// A case that only one of the runs has.
struct LoneCase {
    std::string node;
    std::string node_id;
    evidence::Status status = evidence::Status::succeeded;
};

BOOST_DESCRIBE_STRUCT(LoneCase, (), (node, node_id, status))

/// What differs from run A ("before") to run B ("after"). Times, logs and places never do.
struct RunDiff {
    ComparedRun a;
    ComparedRun b;
    bool identical = false;     ///< Every list below is empty, but for `options`.
    bool same_results = false;  ///< The cases, and their statuses, values and outputs.

    std::vector<Change> document;     ///< By path in the top document.
    std::vector<Change> inputs;       ///< The document's, as resolved.
    std::vector<Change> sources;      ///< Digests by path, nested documents and tables included.
    std::vector<Change> programs;     ///< Tenon, and plugins, applications and programs of both.
    std::vector<Change> environment;  ///< The platform, and the variables that steps were given.
    std::vector<Change> reads;        ///< Digests of the files that both were seen to read.
    std::vector<Change> options;      ///< Those of `tenon run`.

    std::vector<LoneCase> added;
    std::vector<LoneCase> removed;
    std::vector<CaseChanges> changed;  ///< In the case order of B.
    std::uint64_t unchanged = 0;
};

BOOST_DESCRIBE_STRUCT(RunDiff, (),
                      (a, b, identical, same_results, document, inputs, sources, programs,
                       environment, reads, options, added, removed, changed, unchanged))

/// Checks both runs and compares their records, matching cases by id. It starts no process.
/// `tolerance` is relative, and for the cases' values.
///
/// Throws as `require_intact` does. The `path` of each fault starts with its run.
RunDiff diff(const Path& a, const Path& b, double tolerance = 0);

}  // namespace tenon::host
