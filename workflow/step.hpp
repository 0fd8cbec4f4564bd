#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tenon/registry/route_caller.hpp"
#include "tenon/workflow/node.hpp"

namespace tenon::workflow {

/// Numbers the vertices of a graph from 0, in the order in which they were made.
using VertexId = std::uint32_t;

enum class Status { succeeded, cached, failed, timed_out, skipped, cancelled };
BOOST_DESCRIBE_ENUM(Status, succeeded, cached, failed, timed_out, skipped, cancelled)

/// Whether a case with this status has results that others may use.
constexpr bool is_success(Status status) {
    return status == Status::succeeded || status == Status::cached;
}

/// A file or directory that a case is given: a source, or an output of another case.
struct Input {
    /// In the step's directory. No two inputs have the same name, but one may lie inside another
    /// that is a directory.
    std::string name;

    /// A path from the top document's folder, or absolute if the user wrote it so. Empty for an
    /// output.
    std::string source;
    bool retain = true;

    VertexId producer = 0;  ///< Always a case of a route, never of a nested workflow.
    std::string output;

    bool is_source() const { return !source.empty(); }

    bool operator==(const Input&) const = default;
};

/// A case with every expression evaluated, ready to be keyed and run.
struct Step {
    /// `version` and the route's fields, valid under its schema. File fields hold staged names.
    json::object parameters;

    std::vector<Input> inputs;             ///< Including what the "sources" hook found.
    std::vector<std::string> directories;  ///< To be made though empty: lists with no file.
    json::object each;  ///< The value of each axis that `each` adds. A file is its source path.
    Policy policy;
    std::shared_ptr<const registry::Inspection> inspection;
};

/// Why a case does not run.
struct Skip {
    /// True if an `if` was false, here or upstream. False if something upstream failed.
    bool left_out = false;
    std::string reason;  ///< "its condition is false: axes.n > 2", "mesh@size=2 failed".
};

/// What became of a case.
struct Outcome {
    Status status = Status::succeeded;
    bool left_out = false;

    json::object values;  ///< Also of a case that failed a requirement.
    std::vector<DeclaredOutput> outputs;

    std::string reason;  ///< Why the case of a nested workflow failed: "beam.solve failed".
};

}  // namespace tenon::workflow
