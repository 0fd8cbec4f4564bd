#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/host/verified_run.hpp"

// How one result differs from another: what `diff` and `replay` have in common.

namespace tenon::host {

/// Something that was added if it has no `before`, and removed if it has no `after`.
struct Change {
    std::string name;  ///< Within maps and lists: "reactions.wall[2]".
    std::optional<json::value> before;
    std::optional<json::value> after;
    std::optional<double> relative;  ///< (after - before) / |before|, where that is a number.
};

BOOST_DESCRIBE_STRUCT(Change, (), (name, before, after, relative))

/// A change for each leaf that differs. Lists of unequal length are one change. Two numbers are
/// taken as equal if they differ by no more than `tolerance` times the larger.
std::vector<Change> compare_members(const json::object& before, const json::object& after,
                                    double tolerance = 0);

struct FileState {
    Path path;  ///< Where it can be read. Empty for a source that was not retained.
    ContentKind kind = ContentKind::file;
    std::uint64_t size = 0;
    Digest sha256;
    bool executable = false;
};

BOOST_DESCRIBE_STRUCT(FileState, (), (path, kind, size, sha256, executable))

/// An input or an output whose bytes or executable bit differ.
struct FileChange {
    std::string name;
    std::optional<FileState> before;
    std::optional<FileState> after;
    std::vector<Change> members;  ///< Of two directories: digests, by path.
};

BOOST_DESCRIBE_STRUCT(FileChange, (), (name, before, after, members))

/// Being cached is not told from succeeding. Equal statuses mean a failure with another cause.
struct StatusChange {
    evidence::Status before = evidence::Status::succeeded;
    evidence::Status after = evidence::Status::succeeded;
    std::optional<std::string> cause_before;
    std::optional<std::string> cause_after;
};

BOOST_DESCRIBE_STRUCT(StatusChange, (), (before, after, cause_before, cause_after))

struct CaseChanges {
    std::string node;
    std::string node_id;
    std::optional<StatusChange> status;
    std::vector<Change> parameters;
    std::vector<FileChange> inputs;
    std::vector<Change> values;
    std::vector<FileChange> outputs;

    bool has_other_results() const { return status || !values.empty() || !outputs.empty(); }

    bool empty() const { return !has_other_results() && parameters.empty() && inputs.empty(); }
};

BOOST_DESCRIBE_STRUCT(CaseChanges, (), (node, node_id, status, parameters, inputs, values, outputs))

/// A case's records, and the directory that they describe.
struct PlacedCase {
    const CaseRecords& records;
    Path directory;
};

/// Compares what both have: the outputs of a case that failed in one are not listed as removed.
/// `tolerance` is for the values.
CaseChanges compare_cases(const PlacedCase& before, const PlacedCase& after, double tolerance);

}  // namespace tenon::host
