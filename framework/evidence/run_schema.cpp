#include "tenon/evidence/run_schema.hpp"

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/promotion_records.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/store/reference.hpp"
#include "tenon/store/run_layout.hpp"

namespace tenon::evidence {
namespace {

constexpr std::string_view reference_version = "schemaxis.schema-snapshot/2";

json::object listed(std::string_view path, std::string_view version, std::string_view when = {}) {
    json::object file{{"path", path}, {"required", when.empty()}};
    if (!version.empty()) {
        file["version"] = version;
    }
    if (!when.empty()) {
        file["when"] = when;
    }
    return file;
}

json::array run_files() {
    constexpr std::string_view promoted = "an output was promoted";
    return {
        listed(run_file::authored, ""),
        listed(store::reference_name, reference_version, "the document's route has a schema"),
        listed(run_file::manifest, Manifest().version),
        listed(run_file::finalized_manifest, Manifest().version),
        listed(run_file::graph, graph_version),
        listed(run_file::plan, RunPlan().version),
        listed(run_file::lineage, lineage_version),
        listed(run_file::provenance, Provenance().version),
        listed(run_file::verification, verification_version),
        listed(run_file::log, "tenon.event/1"),
        listed(run_file::events, events_version),
        listed(run_file::timeline, timeline_version),
        listed(run_file::checkpoint, checkpoint_version),
        listed(run_file::results_csv, ""),
        listed(run_file::results_json, Results().version),
        listed(run_file::output_index, OutputIndex().version),
        listed("documents/<name>", ""),
        listed("reads/<sha256>.json", ReadSet().version, "a step's reads were observed"),
        listed(run_file::schema, store::run_schema_version),
        listed(run_file::seal, ""),
        listed(run_file::promotion_ledger, PromotionLedger().version, promoted),
        listed("promotions/<sha256>.json", Promotion().version, promoted),
        listed(run_file::signatures, "tenon.signature/1", "the run was signed"),
        listed(run_file::crate, "", "the run was exported as an RO-Crate"),
    };
}

json::array node_files() {
    constexpr std::string_view begun = "the case was attempted or cached";
    constexpr std::string_view checked = "the adaptor's checks passed";
    constexpr std::string_view attempted = "the case was attempted; a cached case has no attempts/";
    return {
        listed(node_file::trace, Trace().version),
        listed(node_file::attempt_list, AttemptList().version, begun),
        listed(node_file::stdout_log, "", begun),
        listed(node_file::stderr_log, "", begun),
        listed(node_file::parameters, "", begun),
        listed(node_file::authored, "", begun),
        listed(node_file::input_index, InputIndex().version, begun),
        listed(store::reference_name, reference_version,
               "the route has a schema, and its application returned"),
        listed(node_file::output_index, NodeOutputIndex().version, checked),
        listed("attempts/<n>/stdout.log", "", attempted),
        listed("attempts/<n>/stderr.log", "", attempted),
    };
}

}  // namespace

std::string run_schema_text() {
    const json::array notes = {
        "A skipped case has only its trace. So has a case of a nested workflow's node, and one "
        "that was cancelled or failed before its first attempt.",
        "Files with equal bytes may be hard links to each other.",
        "nodes/<node_id>/work/ is what a failed attempt left. It is not evidence."};

    return record_text(json::object{{"version", store::run_schema_version},
                                    {"run_files", run_files()},
                                    {"node_files", node_files()},
                                    {"notes", notes}});
}

}  // namespace tenon::evidence
