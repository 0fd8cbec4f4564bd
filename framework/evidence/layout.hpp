#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/path.hpp"

// Every name in an output root, apart from the schema store's own.

namespace tenon::evidence {

/// In a run.
namespace run_file {
constexpr const char* authored = "authored.json";
constexpr const char* manifest = "manifest.json";
constexpr const char* finalized_manifest = "manifest.finalized.json";
constexpr const char* graph = "graph.snapshot.json";
constexpr const char* schema = "run.schema.json";
constexpr const char* plan = "plan.json";
constexpr const char* lineage = "lineage.snapshot.json";
constexpr const char* provenance = "provenance.json";
constexpr const char* verification = "verification.json";
constexpr const char* log = "run.log.jsonl";
constexpr const char* events = "observability.events.json";
constexpr const char* timeline = "observability.timeline.json";
constexpr const char* checkpoint = "scheduler.checkpoint.json";
constexpr const char* results_csv = "results.csv";
constexpr const char* results_json = "results.json";
constexpr const char* outputs = "outputs";
constexpr const char* output_index = "outputs/index.json";
constexpr const char* seal = "SHA256SUMS";
constexpr const char* promotions = "promotions";
constexpr const char* nodes = "nodes";
constexpr const char* documents = "documents";  ///< The text of each document and table.
constexpr const char* reads = "reads";          ///< Each distinct set of observed reads.
constexpr const char* work = "work";            ///< Where steps run. Gone once the run ends.

// These may come after the seal.
constexpr const char* promotion_ledger = "promotions/index.json";
constexpr const char* signatures = "signatures.intoto.jsonl";
constexpr const char* crate = "ro-crate-metadata.json";  ///< Only in an export.

// These are there while a sealed run is amended, and after a kill at that time.
constexpr const char* amendment_lock = ".amending.lock";
constexpr const char* amendment_draft = ".amending.tmp";
}  // namespace run_file

/// In a case's directory.
namespace node_file {
constexpr const char* trace = "trace.json";
constexpr const char* attempt_list = "attempts.json";
constexpr const char* parameters = "resolved_params.json";
constexpr const char* authored = "authored.json";
constexpr const char* stdout_log = "stdout.log";
constexpr const char* stderr_log = "stderr.log";
constexpr const char* inputs = "inputs";
constexpr const char* input_index = "inputs/index.json";
constexpr const char* outputs = "outputs";
constexpr const char* output_index = "outputs/index.json";
constexpr const char* attempts = "attempts";
constexpr const char* work = "work";

/// Stands in inputs/ where a node's id would. No id starts with an underscore.
constexpr const char* sources = "_sources";
}  // namespace node_file

/// In a cache entry. Its outputs and its logs are named as in a case's directory.
namespace entry_file {
constexpr const char* manifest = "manifest.json";
constexpr const char* meta = "meta.json";
constexpr const char* reads = "reads.json";
constexpr const char* logs = "logs";
}  // namespace entry_file

/// The `root` of a run's schema reference and of a case's: in an output root, and in an export.
constexpr const char* run_reference_root = "..";
constexpr const char* node_reference_root = "../../..";
constexpr const char* exported_run_reference_root = ".";
constexpr const char* exported_node_reference_root = "../..";

constexpr std::string_view finished_run_prefix = "run-";
constexpr std::string_view unfinished_run_prefix = "run.tmp-";
constexpr std::string_view removed_run_prefix = ".removed-run-";

/// The directory that holds runs, their shared schemas and, by default, the cache.
class OutputRoot {
public:
    explicit OutputRoot(Path directory) : directory_(std::move(directory)) {}

    /// The default for a document in that folder.
    static OutputRoot beside(const Path& folder) { return OutputRoot(folder / "outputs"); }

    const Path& directory() const { return directory_; }

    Path cache() const { return directory_ / "cache"; }

    Path latest() const { return directory_ / "latest"; }

    Path finished_run(std::string_view id) const;
    Path unfinished_run(std::string_view id) const;

    /// What Tenon keeps for itself. No run depends on it.
    Path state() const;

    Path digest_memo() const { return state() / "digests"; }

    Path source_pool() const { return state() / "sources"; }

    Path source_pool_lock() const { return state() / "sources.lock"; }

    Path slurm_spools() const { return state() / "slurm"; }

    Path detached_logs() const { return state() / "detached"; }

private:
    Path directory_;
};

/// Whether it is named as a run that is under way or can be resumed.
bool has_unfinished_name(const Path& run);

/// Whether it is named as a run of an output root, ended or not.
bool has_run_name(const Path& path);

/// "nodes/<id>", from the run.
std::string node_path(std::string_view node_id);

/// "attempts/<number>", from a case's directory.
std::string attempt_path(int number);

/// "reads/<digest>.json", from the run.
std::string read_set_path(const Digest& digest);

/// "promotions/<digest>.json", from the run.
std::string promotion_path(const Digest& digest);

/// A new id. Ids sort by time.
std::string new_run_id();

}  // namespace tenon::evidence
