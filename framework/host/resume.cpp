#include <fmt/format.h>

#include "tenon/cache/key.hpp"
#include "tenon/evidence/history.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/host/execution.hpp"
#include "tenon/host/run.hpp"

namespace tenon::host {
namespace {

namespace run_file = evidence::run_file;

constexpr const char* start_afresh_hint =
    "`tenon run` makes a new run, which takes from the cache all that still holds";

evidence::Manifest interrupted_manifest(const Path& run) {
    const auto refuse = [&](std::string_view cause) {
        throw Error(Fault{.code = "NOT_RESUMABLE",
                          .message = fmt::format("{} {}", run.string(), cause),
                          .hint = start_afresh_hint,
                          .path = run.string()});
    };

    // This throws if another process is working on it.
    const std::optional<File> idle = evidence::hold_idle_run(run);

    if (!evidence::has_unfinished_name(run)) {
        refuse("has ended; only an interrupted run can be resumed");
    }
    const auto manifest =
        evidence::read_record_if_sound<evidence::Manifest>(run / run_file::manifest);
    if (!manifest) {
        refuse("was interrupted before it had begun");
    }
    if (evidence::OutputRoot(run.parent_path()).unfinished_run(manifest->run_id) != run) {
        refuse("has been renamed");
    }
    return *manifest;
}

RunRequest request_of(const Path& run, const evidence::Manifest& manifest, Allowance allowance) {
    const Path root = run.parent_path();
    allowance.jobs = allowance.jobs.value_or(manifest.policy.jobs);
    allowance.slurm_jobs = allowance.slurm_jobs ? allowance.slurm_jobs : manifest.policy.slurm_jobs;
    allowance.resources.insert(manifest.policy.resources.begin(), manifest.policy.resources.end());

    return {.document = (root / manifest.document).lexically_normal(),
            .output_root = root,
            .only = manifest.policy.only,
            .fail_fast = manifest.policy.fail_fast,
            .cache = manifest.cache_mode,
            .cache_dir = root / manifest.cache_dir,
            .allowance = std::move(allowance),
            .executor = manifest.policy.executor};
}

void refuse_changes(std::vector<std::string> changes) {
    cache::keep_first_reasons(changes);

    std::vector<Fault> faults;
    faults.reserve(changes.size());
    for (const std::string& change : changes) {
        faults.push_back({.code = "RESUME_CHANGED", .message = "cannot resume: " + change});
    }

    if (!faults.empty()) {
        faults.back().hint = start_afresh_hint;
        throw Error(std::move(faults));
    }
}

std::vector<std::string> changes_in_world(const Site& site, const Path& run,
                                          const evidence::Manifest& manifest) {
    std::vector<std::string> changes;
    if (Digest::of(site.text) != manifest.fingerprints.graph) {
        changes.push_back(
            fmt::format("the document {} has changed", site.request.document.filename().string()));
    }

    const auto provenance =
        evidence::read_record_file<evidence::Provenance>(run / run_file::provenance);
    for (const evidence::Fact& fact : provenance.facts) {
        const std::string now = site.surroundings.answer(fact.kind, fact.subject);
        if (now != fact.answer) {
            changes.push_back(cache::describe_change(fact, now));
        }
    }
    return changes;
}

/// The retained snapshot is verified, and never replaced by today's.
std::vector<std::string> changes_in_schemas(const Path& run, const evidence::Manifest& manifest,
                                            const Snapshots& today) {
    std::optional<Digest> retained;
    if (manifest.schema_snapshot) {
        const store::VerifiedSchema schema = store::read(run / std::string(store::reference_name));
        retained = schema.reference ? schema.reference->digest_without_root() : Digest();
    }

    std::vector<std::string> changes;
    if (retained != (today.run ? std::optional(today.run->digest_without_root()) : std::nullopt)) {
        changes.emplace_back("the schema of the document has changed");
    }
    if (message_text(manifest.adapters) != message_text(today.adaptors)) {
        changes.emplace_back("a plugin or the version of an application has changed");
    }
    return changes;
}

}  // namespace

RunReport resume(const Host& host, const Path& run, const Allowance& allowance,
                 const Controls& controls) {
    return timed_report(controls, [&] {
        const Path directory = evidence::resolve_run(run);
        const evidence::Manifest manifest = interrupted_manifest(directory);
        const RunRequest request = request_of(directory, manifest, allowance);

        Site site(host, request, controls);
        refuse_changes(changes_in_world(site, directory, manifest));

        Study study(site, manifest.inputs);
        study.find_applications();
        const Snapshots snapshots = snapshots_of(study);
        refuse_changes(changes_in_schemas(directory, manifest, snapshots));

        const std::set<std::string> sources = study.check_for_running();
        return execute({site, study, snapshots, sources, manifest}, controls.listener);
    });
}

}  // namespace tenon::host
