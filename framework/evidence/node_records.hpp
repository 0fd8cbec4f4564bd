#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/sdk/protocol.hpp"
#include "tenon/workflow/step.hpp"

// The records in a case's directory. docs/run-layout.md describes them for readers.

namespace tenon::evidence {

using workflow::Status;

/// Whether content that a record puts at `path` lies wholly below the directory it is relative to.
bool stays_inside(std::string_view path, const Content& content);

struct OutputRecord : Content {
    std::string name;
    std::string path;           ///< Below outputs/.
    std::string declared_path;  ///< The same, unless that would have been the index itself.
    std::string media_type;
};

BOOST_DESCRIBE_STRUCT(OutputRecord, (Content), (name, path, declared_path, media_type))

/// The outputs as later cases know them.
std::vector<DeclaredOutput> as_declared(const std::vector<OutputRecord>& outputs);

/// The outputs that lie within no other, each path once. Placing these places them all.
std::vector<const OutputRecord*> outermost_outputs(const std::vector<OutputRecord>& outputs);

struct NodeOutputIndex {
    std::string version = "tenon.node-outputs/1";
    std::vector<OutputRecord> outputs;
};

BOOST_DESCRIBE_STRUCT(NodeOutputIndex, (), (version, outputs))

/// `external` is a source that was used in place and not retained.
enum class Materialization { copy, external };
BOOST_DESCRIBE_ENUM(Materialization, copy, external)

struct InputRecord : Content {
    std::string name;                 ///< In the step's directory.
    std::optional<std::string> path;  ///< Below inputs/.
    Materialization materialization = Materialization::copy;

    std::optional<std::string> source;  ///< From the document's folder.
    std::optional<std::string> source_node;
    std::optional<std::string> source_output;
    std::optional<Digest> source_fingerprint;  ///< The producer's cache key.
};

BOOST_DESCRIBE_STRUCT(InputRecord, (Content),
                      (name, path, materialization, source, source_node, source_output,
                       source_fingerprint))

struct InputIndex {
    std::string version = "tenon.node-inputs/1";
    std::vector<InputRecord> inputs;
};

BOOST_DESCRIBE_STRUCT(InputIndex, (), (version, inputs))

/// Where Slurm ran an attempt. It has no job and no node if no task took it.
struct SlurmRecord {
    std::optional<std::string> job;  ///< "12_3": the array and the task.
    std::optional<std::string> node;
    std::vector<std::string> options;  ///< What the document made of `sbatch`'s options.
};

BOOST_DESCRIBE_STRUCT(SlurmRecord, (), (job, node, options))

struct AttemptRecord {
    int attempt = 1;
    Status status = Status::failed;
    std::string started;
    double seconds = 0;
    std::optional<int> exit_code;  ///< Of the last command: 128 + the signal, if one ended it.
    std::vector<Fault> faults;
    std::optional<SlurmRecord> slurm;
};

BOOST_DESCRIBE_STRUCT(AttemptRecord, (),
                      (attempt, status, started, seconds, exit_code, faults, slurm))

struct AttemptList {
    std::string version = "tenon.attempts/1";
    std::vector<AttemptRecord> attempts;
};

BOOST_DESCRIBE_STRUCT(AttemptList, (), (version, attempts))

/// One thing that a cache key covers.
struct KeyPart {
    std::string kind;  ///< "parameter", "input", "program" and so on.
    std::string name;
    std::string value;  ///< Short text as it is, anything else as its digest.

    bool operator==(const KeyPart&) const = default;
};

BOOST_DESCRIBE_STRUCT(KeyPart, (), (kind, name, value))

enum class CacheDecision { hit, miss, off };
BOOST_DESCRIBE_ENUM(CacheDecision, hit, miss, off)

struct CacheRecord {
    Digest key;
    CacheDecision decision = CacheDecision::miss;
    std::optional<std::string> origin_run;  ///< Of a hit: the run that made the result.
    bool stored = false;
    std::vector<KeyPart> parts;
};

BOOST_DESCRIBE_STRUCT(CacheRecord, (), (key, decision, origin_run, stored, parts))

struct PluginRecord {
    std::string name;
    std::string version;
    Digest sha256;
    bool retained_inputs = false;
};

BOOST_DESCRIBE_STRUCT(PluginRecord, (), (name, version, sha256, retained_inputs))

struct ApplicationRecord {
    std::string name;
    std::optional<std::string> version;
    Digest sha256;
};

BOOST_DESCRIBE_STRUCT(ApplicationRecord, (), (name, version, sha256))

struct PolicyRecord {
    std::optional<double> timeout_seconds;
    int retries = 0;
    workflow::Resources resources;
    std::map<std::string, std::string> inherit_env;
    std::map<std::string, std::string> pass_env;
    std::vector<std::string> secrets;  ///< Names only.
};

BOOST_DESCRIBE_STRUCT(PolicyRecord, (),
                      (timeout_seconds, retries, resources, inherit_env, pass_env, secrets))

/// `off` is the node's choice, `refused` the kernel's.
enum class ObservationState { observed, off, refused };
BOOST_DESCRIBE_ENUM(ObservationState, observed, off, refused)

struct ObservationRecord {
    ObservationState state = ObservationState::off;
    std::optional<Digest> reads;  ///< Names a file in the run's reads/.
};

BOOST_DESCRIBE_STRUCT(ObservationRecord, (), (state, reads))

struct FileRecord {
    std::uint64_t size = 0;
    Digest sha256;

    Content content() const { return {.size = size, .sha256 = sha256}; }
};

BOOST_DESCRIBE_STRUCT(FileRecord, (), (size, sha256))

struct Logs {
    FileRecord stdout;
    FileRecord stderr;
};

BOOST_DESCRIBE_STRUCT(Logs, (), (stdout, stderr))

/// What a step gave once its adaptor's checks had passed: all that a cache hit brings back.
struct StepResult {
    std::vector<OutputRecord> outputs;
    std::vector<Check> checks;
    json::object values;
    Logs logs;
    std::string recorded_directory;
    ObservationRecord observation;
};

BOOST_DESCRIBE_STRUCT(StepResult, (),
                      (outputs, checks, values, logs, recorded_directory, observation))

/// The authority on what became of a case. It is the last file written there.
struct Trace {
    std::string version = "tenon.trace/1";
    std::string node;
    std::string node_id;
    json::object case_;  ///< The value of each axis.
    std::string route;
    Status status = Status::skipped;
    std::vector<std::string> reasons;  ///< Why it ran, was reused or was skipped.
    std::string started;
    double seconds = 0;
    std::vector<Fault> faults;

    json::object values;
    std::vector<Check> checks;

    /// The digest of each output, once the adaptor's checks have passed.
    std::optional<std::map<std::string, Digest>> outputs;

    std::optional<Logs> logs;
    std::optional<PluginRecord> plugin;
    std::optional<ApplicationRecord> application;
    std::optional<PolicyRecord> policy;
    std::optional<ObservationRecord> observation;
    std::optional<Digest> schema_snapshot;  ///< Of the reference's fields but `root`.
    std::optional<std::string> recorded_directory;
    std::optional<CacheRecord> cache;
};

BOOST_DESCRIBE_STRUCT(Trace, (),
                      (version, node, node_id, case_, route, status, reasons, started, seconds,
                       faults, values, checks, outputs, logs, plugin, application, policy,
                       observation, schema_snapshot, recorded_directory, cache))

}  // namespace tenon::evidence
