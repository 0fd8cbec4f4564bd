#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <boost/describe.hpp>

#include "tenon/registry/route.hpp"

namespace tenon::workflow {

using Duration = std::chrono::milliseconds;

struct Resources {
    int cpus = 1;
    int tasks = 1;
    std::uint64_t memory = 0;  ///< Bytes. Zero if not given.
    int gpus = 0;
    std::map<std::string, int> named;

    auto operator<=>(const Resources&) const = default;
};

BOOST_DESCRIBE_STRUCT(Resources, (), (cpus, tasks, memory, gpus, named))

struct Retries {
    int count = 0;
    Duration delay{0};
    double backoff = 1;
};

enum class Executor { local, slurm };
BOOST_DESCRIBE_ENUM(Executor, local, slurm)

/// Long options of `sbatch` by name, without the dashes. A flag has no value.
using SlurmOptions = std::map<std::string, std::optional<std::string>>;

/// How one case is to be run. None of it is a field of the route.
struct Policy {
    std::optional<Duration> timeout;
    Retries retries;
    Resources resources;
    std::optional<Executor> executor;  ///< If not given: the run's.
    SlurmOptions slurm;
    std::optional<bool> cache;  ///< If not given: whether the step has outputs or values.
    bool observe = true;
    std::vector<std::string> depends;  ///< Paths from the top document's folder, or absolute.
    std::vector<std::string> inherit_env;
    std::vector<std::string> pass_env;
    std::vector<std::string> secrets;
};

/// A node of the document, or of a nested one.
struct Node {
    /// Within a nested workflow, after the name of the node that holds it and a dot.
    std::string name;

    /// Null for a node that holds a workflow. Its cases execute nothing: each gathers what the
    /// inner nodes offer.
    const registry::Route* route = nullptr;

    /// The folder of the document that declares it, from the top document's. "." for that one.
    std::string directory;

    std::vector<std::string> axes;   ///< Those it varies over, as declared.
    std::vector<std::string> uses;   ///< The nodes that its expressions name.
    std::vector<std::string> needs;  ///< The nodes that it only waits for.

    /// The share of its cases that may fail without failing the run, from 0 to 1.
    double allowed_failures = 0;

    /// Whether an `if`, its own or that of a node before it, may leave its cases out.
    bool is_conditional = false;
};

}  // namespace tenon::workflow
