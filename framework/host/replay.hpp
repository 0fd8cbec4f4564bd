#pragma once

#include <map>

#include "tenon/host/changes.hpp"
#include "tenon/host/request.hpp"

namespace tenon::host {

struct ReplayRequest {
    Path run;
    std::optional<std::string> node;  ///< A node's name or a case's id. By default, all.

    /// The folder that holds the document now, for what the run did not retain.
    std::optional<Path> sources;

    /// Where cases that differ are kept: a new or empty directory. By default, a temporary one.
    std::optional<Path> output;

    double tolerance = 0;  ///< Relative, for values.
    bool dry_run = false;  ///< Find out which cases could be replayed, and execute none.
    Allowance allowance;
};

/// From best to worst. A case is `ready` only in a dry run.
enum class ReplayVerdict {
    same,
    ready,
    bytes_differ,
    unable,
    values_differ,
    status_differs,
    cancelled,
};

BOOST_DESCRIBE_ENUM(ReplayVerdict, same, ready, bytes_differ, unable, values_differ, status_differs,
                    cancelled)

/// "Before" is the run, and "after" the replay.
struct ReplayedCase : CaseChanges {
    ReplayVerdict verdict = ReplayVerdict::cancelled;
    std::optional<Path> kept;  ///< Its directory, with outputs and logs, if it differs.
};

BOOST_DESCRIBE_STRUCT(ReplayedCase, (CaseChanges), (verdict, kept))

/// Something outside the run that is not as it was then.
struct Drift {
    std::string message;
    std::vector<std::string> cases;
};

BOOST_DESCRIBE_STRUCT(Drift, (), (message, cases))

struct ReplayReport {
    Path run;
    ReplayVerdict verdict = ReplayVerdict::same;  ///< The worst of the cases'.
    std::map<std::string, int> counts;            ///< Cases by verdict, with each verdict.

    /// Those that the run neither executed nor took from the cache, or did not finish.
    std::uint64_t left_out = 0;

    std::optional<Path> kept;  ///< If any case differs.
    std::vector<ReplayedCase> cases;
    std::vector<Drift> drift;
    std::vector<Fault> faults;  ///< Why cases are `unable`.
};

BOOST_DESCRIBE_STRUCT(ReplayReport, (),
                      (run, verdict, counts, left_out, kept, cases, drift, faults))

/// Checks a run, executes each of its steps again on this machine, and compares the results.
/// A step gets its own retained parameters and inputs, so a difference does not spread to later
/// cases. No cache is used, and nothing in the run or its output root is written.
///
/// This runs whatever code the run holds. Throws as `require_intact` does, and UNKNOWN_NODE,
/// NOTHING_TO_REPLAY, BAD_USAGE and IO_ERROR.
ReplayReport replay(const Host& host, const ReplayRequest& request, const Controls& controls = {});

}  // namespace tenon::host
