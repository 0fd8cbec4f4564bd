#include "tenon/host/verify/top_records.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tenon/evidence/amendment.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/host/verify/findings.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::host {
namespace {

namespace run_file = evidence::run_file;

constexpr std::array<std::string_view, 12> parsed_top_files = {
    run_file::authored,     run_file::finalized_manifest,
    run_file::manifest,     run_file::provenance,
    run_file::graph,        run_file::plan,
    run_file::lineage,      run_file::verification,
    run_file::output_index, run_file::signatures,
    run_file::crate,        store::reference_name};

constexpr std::array<const char*, 14> fingerprinted_files = {
    run_file::authored,     run_file::graph,       run_file::schema,       run_file::plan,
    run_file::lineage,      run_file::provenance,  run_file::verification, run_file::log,
    run_file::events,       run_file::timeline,    run_file::checkpoint,   run_file::results_csv,
    run_file::results_json, run_file::output_index};

evidence::Manifest read_sealed_manifest(SealedFolder& top) {
    auto manifest = top.read<evidence::Manifest>(run_file::finalized_manifest);
    if (manifest.status == evidence::RunStatus::running) {
        refuse_record(run_file::finalized_manifest, "is that of a run that has not ended");
    }
    return manifest;
}

void check_fingerprints(SealedFolder& top, const evidence::Fingerprints& fingerprints) {
    for (const char* path : fingerprinted_files) {
        if (!fingerprints.evidence.contains(path)) {
            refuse_record(run_file::finalized_manifest,
                          fmt::format("has no fingerprint of {}", path));
        }
    }
    for (const auto& [path, sha256] : fingerprints.evidence) {
        top.require_digest(path, sha256, run_file::finalized_manifest);
    }

    if (top.read<evidence::GraphOutline>(run_file::graph).fingerprint != fingerprints.graph) {
        refuse_record(run_file::graph, "is not the graph that the manifest names");
    }
}

evidence::Provenance check_provenance(SealedFolder& top, const evidence::Manifest& manifest) {
    auto provenance = top.read<evidence::Provenance>(run_file::provenance);

    for (const evidence::DocumentRecord& document : provenance.documents) {
        top.require_digest(document.path, document.sha256, run_file::provenance);
    }
    if (provenance.documents.empty() ||
        provenance.documents.front().sha256 != manifest.fingerprints.graph) {
        refuse_record(run_file::provenance, "does not name the document that the manifest does");
    }
    if (message_text(provenance.adapters) != message_text(manifest.adapters)) {
        refuse_record(run_file::provenance, "does not name the adaptors that the manifest does");
    }

    for (const Digest& reads : provenance.read_sets) {
        top.require_digest(evidence::read_set_path(reads), reads, run_file::provenance);
    }
    return provenance;
}

}  // namespace

FolderRules top_folder_rules(bool is_export) {
    const auto is_checked_elsewhere = [](std::string_view path) {
        return path == run_file::promotions ||
               (path != run_file::nodes && is_within(path, run_file::nodes));
    };
    const auto is_unsealed = [is_export](std::string_view path) {
        return path == run_file::manifest || path == run_file::signatures ||
               path == store::reference_name || path == store::incomplete_marker_name ||
               (is_export && (path == run_file::crate || is_within(path, store::store_name)));
    };
    const auto is_parsed = [](std::string_view path) {
        return std::ranges::find(parsed_top_files, path) != parsed_top_files.end();
    };
    const auto is_not_read = [](std::string_view path) {
        return path == run_file::seal || evidence::is_amendment_scratch(path);
    };
    return {.is_left_out = is_checked_elsewhere,
            .is_unsealed = is_unsealed,
            .is_record = is_parsed,
            .is_passed_over = is_not_read};
}

void check_top_records(SealedFolder& top, VerifiedRun& run) {
    top.require(run_file::manifest);

    run.manifest = read_sealed_manifest(top);
    check_fingerprints(top, run.manifest.fingerprints);
    run.provenance = check_provenance(top, run.manifest);
}

}  // namespace tenon::host
