#include "tenon/host/execution.hpp"

#include <sys/utsname.h>

#include <algorithm>

#include <fmt/format.h>

#include "tenon/evidence/clock.hpp"
#include "tenon/evidence/run_summaries.hpp"
#include "tenon/host/own_runs.hpp"
#include "tenon/parallel/coordinator.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::host {
namespace {

using evidence::FactKind;
using evidence::RunStatus;
namespace run_file = evidence::run_file;

constexpr std::size_t most_failures_reported = 1000;

std::string platform_name() {
    utsname system{};
    ::uname(&system);
    return fmt::format("{} {} {}", system.sysname, system.release, system.machine);
}

bool has_source(const evidence::CaseSummary* summary) {
    return std::ranges::any_of(summary->inputs,
                               [](const evidence::Origin& origin) { return !origin.output; });
}

CaseFailure describe_failure(const Path& run, parallel::FailedCase failed) {
    const Path directory = run / evidence::node_path(failed.node_id);
    CaseFailure failure{.node_id = std::move(failed.node_id), .faults = std::move(failed.faults)};

    for (const char* name : {evidence::node_file::stdout_log, evidence::node_file::stderr_log}) {
        if (status_of(directory / name).identity.size > 0) {
            failure.log = directory / name;
        }
    }
    if (is_present(directory / evidence::node_file::work)) {
        failure.work = directory / evidence::node_file::work;
    }
    return failure;
}

class Execution {
public:
    Execution(const Launch& launch, RunReport& report)
        : launch_(launch),
          site_(launch.site),
          study_(launch.study),
          report_(report),
          manifest_(first_manifest()) {}

    void run(const Listener& listener) {
        // The mark comes first, so that no other run's glob ever takes this root in.
        make_directories(site_.root.state());
        store::share(site_.root.directory(), launch_.snapshots.captures);

        evidence::RunWriter writer(site_.root, manifest_.run_id);
        report_.run = writer.directory();

        cache::SourcePool sources(site_.root, site_.surroundings);
        retain_known_sources(sources);
        write_claim(writer);

        cache::ResultCache cache(site_.cache_directory, site_.request.cache, site_.surroundings,
                                 site_.read_sets);
        const cache::Baseline baseline(site_.root, site_.document, manifest_.run_id);
        parallel::ObservedSets observed(site_.surroundings, site_.read_sets, writer);
        parallel::CaseBook book(study_.graph(), writer.directory());
        parallel::slurm::Cluster cluster(cluster_setting(writer), site_.workers);

        const parallel::RunContext context{.run_id = manifest_.run_id,
                                           .capacity = study_.capacity(),
                                           .work_root = make_work_root(writer),
                                           .routes = launch_.snapshots.routes,
                                           .surroundings = site_.surroundings,
                                           .facts = study_.facts(),
                                           .keyer = study_.keyer(),
                                           .read_sets = site_.read_sets,
                                           .cache = cache,
                                           .baseline = baseline,
                                           .sources = sources,
                                           .run = writer,
                                           .observed = observed,
                                           .book = book,
                                           .workers = site_.workers,
                                           .cluster = cluster};

        const parallel::Tally tally =
            parallel::run_cases(context, site_.request.fail_fast, listener);
        remove_tree(context.work_root);
        site_.workers.dismiss_idle();

        write_provenance(writer, observed.kept());
        seal(writer, tally, book.summaries());
        fill_report(writer.directory(), tally);
        site_.memo.save(writer.directory());
    }

private:
    evidence::Manifest first_manifest() const {
        const RunRequest& request = site_.request;
        evidence::Manifest manifest{
            .run_id = evidence::new_run_id(),
            .started = evidence::timestamp(started_),
            .document = site_.document,
            .inputs = study_.workflow().inputs(),
            .policy = {site_.jobs, request.fail_fast, request.only, request.allowance.resources,
                       request.executor, request.allowance.slurm_jobs},
            .cache_mode = request.cache,
            .cache_dir = site_.from_root(site_.cache_directory),
            .adapters = launch_.snapshots.adaptors,
            .fingerprints = {.graph = Digest::of(site_.text),
                             .planner = Digest::of(message_text(evidence::generator())),
                             .request = site_.request_fingerprint(),
                             .execution = site_.execution_fingerprint(study_.workflow().inputs())}};

        if (launch_.snapshots.run) {
            manifest.schema_snapshot = launch_.snapshots.run->digest_without_root();
        }
        if (launch_.interrupted) {
            manifest.run_id = launch_.interrupted->run_id;
            manifest.started = launch_.interrupted->started;
            manifest.fingerprints.request = launch_.interrupted->fingerprints.request;
        }
        return manifest;
    }

    /// Before any step starts, so that a file which is edited during the run changes nothing.
    void retain_known_sources(cache::SourcePool& pool) {
        const std::vector<std::string> sources(launch_.sources.begin(), launch_.sources.end());

        parallel_for(sources.size(), site_.jobs, [&](std::size_t index) {
            try {
                if (!site_.workers.is_stopped()) {
                    const Content& content = pool.retain(sources[index]);
                    study_.facts().note(
                        {FactKind::source, sources[index], cache::content_answer(content)});
                }
            } catch (const Error&) {
                // The cases that use it will meet the same fault, and fail with it.
                return;
            }
        });
    }

    /// The manifest is last: with it, the run can be resumed.
    void write_claim(evidence::RunWriter& writer) {
        writer.write(run_file::authored, record_text(study_.workflow().authored(), 4));
        if (launch_.snapshots.run) {
            writer.write_reference(launch_.snapshots.run->text());
        }

        evidence::write_graph_snapshot(writer, study_.workflow(), manifest_.fingerprints.graph);
        write_provenance(writer, {});
        writer.write_manifest(manifest_);
    }

    parallel::slurm::Cluster::Setting cluster_setting(const evidence::RunWriter& writer) const {
        const Allowance& allowance = site_.request.allowance;
        return {.chosen = site_.request.executor,
                .is_expected = study_.uses_slurm(),
                .most_tasks = allowance.slurm_jobs,
                .work_dir = allowance.work_dir ? std::optional(resolved_path(*allowance.work_dir))
                                               : std::nullopt,
                .worker_program = site_.host.worker_program(),
                .run = writer.directory(),
                .is_resumed = writer.is_resumed()};
    }

    Path make_work_root(const evidence::RunWriter& writer) const {
        // With --executor slurm it is the compute nodes' scratch, which this machine need not have.
        const bool is_for_nodes = site_.request.executor == workflow::Executor::slurm;
        const std::optional<Path> chosen =
            is_for_nodes ? std::nullopt : site_.request.allowance.work_dir;
        Path root = chosen ? resolved_path(*chosen) / writer.directory().filename()
                           : writer.directory() / run_file::work;
        remove_tree(root);
        make_directories(root);
        return root;
    }

    /// Axes that other nodes give may read further tables, so it is written again at the end.
    void write_provenance(evidence::RunWriter& writer, std::vector<Digest> read_sets) {
        evidence::Provenance provenance{.generator = evidence::generator(),
                                        .platform = platform_name(),
                                        .adapters = launch_.snapshots.adaptors,
                                        .read_sets = std::move(read_sets)};

        provenance.documents.push_back(
            writer.keep_document(site_.request.document.filename().string(), site_.text));
        for (const workflow::FileReading& file : study_.graph().files_read()) {
            provenance.documents.push_back(writer.keep_document(file.path, file.text));

            Content content = Content::of_bytes(file.text);
            content.executable = status_of(site_.surroundings.locate(file.path)).executable;
            study_.facts().note({FactKind::file, file.path, cache::content_answer(content)});
        }
        for (const workflow::GlobReading& glob : study_.graph().globs_read()) {
            study_.facts().note({FactKind::glob, glob.pattern, cache::glob_answer(glob.matches)});
        }

        provenance.facts = study_.facts().facts();
        writer.write(run_file::provenance, record_text(provenance));
    }

    RunStatus status_of_run(const parallel::Tally& tally) const {
        const bool stopped_itself = site_.request.fail_fast && tally.has_failed();
        if (tally.counts().cancelled > 0 && !stopped_itself) {
            return RunStatus::cancelled;
        }
        return tally.has_failed() ? RunStatus::failed : RunStatus::succeeded;
    }

    /// Whether another plugin's hook vouches for every source shows only when a run is verified.
    bool may_need_originals(const std::vector<const evidence::CaseSummary*>& cases) const {
        const auto vouches_for_sources = [this](const registry::Route* route) {
            return route->has_hook("retainedInputs") &&
                   route->plugin().path.parent_path() == site_.host.installed_plugins();
        };

        if (std::ranges::all_of(study_.routes(), vouches_for_sources)) {
            return std::ranges::any_of(cases, &evidence::CaseSummary::has_external_source);
        }
        return std::ranges::any_of(cases, has_source);
    }

    void seal(evidence::RunWriter& writer, const parallel::Tally& tally,
              const std::vector<const evidence::CaseSummary*>& cases) {
        evidence::write_results(writer, study_.graph().results());
        manifest_.run_summary = evidence::write_case_lists(writer, cases);

        const evidence::Time finished = evidence::now();
        manifest_.status = status_of_run(tally);
        manifest_.finished = evidence::timestamp(finished);
        manifest_.seconds = evidence::seconds_between(started_, finished);
        manifest_.counts = tally.recorded_counts();
        manifest_.faults = tally.run_faults();
        manifest_.reusable = manifest_.status == RunStatus::succeeded && tally.is_repeatable() &&
                             study_.facts().is_consistent();

        // Noted before the run has its name, so that no kill leaves one that its maker cannot
        // verify.
        const Digest seal = writer.seal(manifest_, cases);
        if (may_need_originals(cases)) {
            note_own_run(seal);
        }
        writer.finalize(manifest_.status);
    }

    void fill_report(const Path& run, const parallel::Tally& tally) const {
        report_.run = run;
        report_.status = manifest_.status;
        report_.counts = tally.counts();
        report_.faults = tally.run_faults();

        std::vector<parallel::FailedCase> failures = tally.failures();
        failures.resize(std::min(failures.size(), most_failures_reported));
        for (parallel::FailedCase& failed : failures) {
            report_.failures.push_back(describe_failure(run, std::move(failed)));
        }
    }

    const Launch& launch_;
    Site& site_;
    Study& study_;
    RunReport& report_;
    const evidence::Time started_ = evidence::now();
    evidence::Manifest manifest_;
};

}  // namespace

RunReport execute(const Launch& launch, const Listener& listener) {
    RunReport report;

    // What has been counted so far is reported even if the run then cannot be written.
    Listener counting = listener;
    counting.case_ended = [&](const parallel::CaseNews& news, const parallel::Progress& progress) {
        report.counts = progress.counts;
        if (listener.case_ended) {
            listener.case_ended(news, progress);
        }
    };

    try {
        Execution(launch, report).run(counting);
    } catch (...) {
        report.status = RunStatus::failed;
        std::ranges::move(current_faults(), std::back_inserter(report.faults));
    }
    return report;
}

RunReport timed_report(const Controls& controls, const std::function<RunReport()>& operation) {
    const evidence::Time started = evidence::now();

    RunReport report{.status = RunStatus::cancelled};
    try {
        report = operation();
    } catch (const Error&) {
        if (controls.cancellation == nullptr || !controls.cancellation->is_cancelled()) {
            throw;
        }
    }

    report.seconds = evidence::seconds_between(started, evidence::now());
    return report;
}

}  // namespace tenon::host
