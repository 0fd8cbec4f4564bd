#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/evidence/fact.hpp"
#include "tenon/evidence/node_records.hpp"

// The records at the top of a run that Tenon reads again. docs/run-layout.md describes them all.

namespace tenon::evidence {

enum class RunStatus { running, succeeded, failed, cancelled };
BOOST_DESCRIBE_ENUM(RunStatus, running, succeeded, failed, cancelled)

struct Counts {
    int succeeded = 0;
    int cached = 0;
    int failed = 0;
    int timed_out = 0;
    int skipped = 0;
    int cancelled = 0;

    void add(Status status);

    int total() const { return succeeded + cached + failed + timed_out + skipped + cancelled; }

    bool operator==(const Counts&) const = default;
};

BOOST_DESCRIBE_STRUCT(Counts, (), (succeeded, cached, failed, timed_out, skipped, cancelled))

enum class CacheMode { off, read, readwrite };
BOOST_DESCRIBE_ENUM(CacheMode, off, read, readwrite)

struct Fingerprints {
    Digest graph;    ///< The document's text.
    Digest planner;  ///< The version of Tenon.

    /// Both of those, with the inputs and the selection: as typed, and as resolved.
    Digest request;
    Digest execution;

    /// The other records at the top of the run. Empty until it ends.
    std::map<std::string, Digest> evidence;
};

BOOST_DESCRIBE_STRUCT(Fingerprints, (), (graph, planner, request, execution, evidence))

struct AdaptorRecord {
    std::string route;
    std::string provider;
    PluginRecord plugin;
    std::optional<ApplicationRecord> application;
};

BOOST_DESCRIBE_STRUCT(AdaptorRecord, (), (route, provider, plugin, application))

struct RunPolicy {
    int jobs = 1;
    bool fail_fast = false;
    std::vector<std::string> only;
    std::map<std::string, std::uint64_t> resources;
    std::optional<workflow::Executor> executor;
    std::optional<int> slurm_jobs;
};

BOOST_DESCRIBE_STRUCT(RunPolicy, (), (jobs, fail_fast, only, resources, executor, slurm_jobs))

struct RunSummary {
    std::uint64_t outputs = 0;
    std::uint64_t output_bytes = 0;
    json::array promoted_outputs;
};

BOOST_DESCRIBE_STRUCT(RunSummary, (), (outputs, output_bytes, promoted_outputs))

struct Manifest {
    std::string version = "tenon.manifest/1";
    std::string run_id;
    RunStatus status = RunStatus::running;
    std::string started;
    std::optional<std::string> finished;
    double seconds = 0;
    Counts counts;
    std::vector<Fault> faults;  ///< Those that belong to no case.

    std::string document;  ///< From the output root.
    json::object inputs;
    RunPolicy policy;
    CacheMode cache_mode = CacheMode::readwrite;
    std::string cache_dir;  ///< From the output root.
    std::vector<AdaptorRecord> adapters;

    /// Whether the same request may name this run instead of making another, while its facts hold.
    bool reusable = false;

    std::optional<Digest> schema_snapshot;  ///< Of the reference's fields but `root`.
    Fingerprints fingerprints;
    RunSummary run_summary;
};

BOOST_DESCRIBE_STRUCT(Manifest, (),
                      (version, run_id, status, started, finished, seconds, counts, faults,
                       document, inputs, policy, cache_mode, cache_dir, adapters, reusable,
                       schema_snapshot, fingerprints, run_summary))

/// The node's route, or the workflow version for a node that holds a workflow.
std::string route_name(const workflow::Node& node);

struct GraphNode {
    std::string name;
    std::string route;
    std::vector<std::string> axes;
    std::vector<std::string> uses;
    std::vector<std::string> needs;
};

BOOST_DESCRIBE_STRUCT(GraphNode, (), (name, route, axes, uses, needs))

/// What Tenon reads again of graph.snapshot.json.
struct GraphOutline {
    Digest fingerprint;
    std::vector<GraphNode> nodes;  ///< Each after those that it depends on.
};

BOOST_DESCRIBE_STRUCT(GraphOutline, (), (fingerprint, nodes))

struct Generator {
    std::string name;
    std::string version;
};

BOOST_DESCRIBE_STRUCT(Generator, (), (name, version))

/// This Tenon.
Generator generator();

struct DocumentRecord {
    std::string source;  ///< From the top document's folder.
    std::string path;    ///< From the run.
    Digest sha256;
};

BOOST_DESCRIBE_STRUCT(DocumentRecord, (), (source, path, sha256))

struct Provenance {
    std::string version = "tenon.provenance/1";
    Generator generator;
    std::string platform;
    std::vector<DocumentRecord> documents;  ///< The top one first.
    std::vector<AdaptorRecord> adapters;
    std::vector<Fact> facts;
    std::vector<Digest> read_sets;
};

BOOST_DESCRIBE_STRUCT(Provenance, (),
                      (version, generator, platform, documents, adapters, facts, read_sets))

struct IndexedOutput : Content {
    std::string node;
    std::string node_id;
    json::object case_;
    std::string name;
    std::string path;  ///< From the run.
    std::string media_type;
    Digest producer_fingerprint;
    bool promotable = true;  ///< False if its case failed a requirement.
};

BOOST_DESCRIBE_STRUCT(IndexedOutput, (Content),
                      (node, node_id, case_, name, path, media_type, producer_fingerprint,
                       promotable))

/// A case's output as the run's index lists it.
IndexedOutput indexed_output(const std::string& node, const std::string& node_id,
                             const json::object& axes, const OutputRecord& output,
                             const Digest& key, Status status);

struct OutputIndex {
    std::string version = "tenon.outputs/1";
    std::vector<IndexedOutput> outputs;
};

BOOST_DESCRIBE_STRUCT(OutputIndex, (), (version, outputs))

struct Results {
    std::string version = "tenon.results/1";
    std::vector<std::string> columns;  ///< Those of results.csv.
    json::array rows;
};

BOOST_DESCRIBE_STRUCT(Results, (), (version, columns, rows))

struct PlannedCase {
    std::string node;
    std::string node_id;
    Status status = Status::skipped;
    std::optional<Digest> key;
};

BOOST_DESCRIBE_STRUCT(PlannedCase, (), (node, node_id, status, key))

/// Every case, in case order.
struct RunPlan {
    std::string version = "tenon.plan/1";
    std::vector<PlannedCase> cases;
};

BOOST_DESCRIBE_STRUCT(RunPlan, (), (version, cases))

}  // namespace tenon::evidence
