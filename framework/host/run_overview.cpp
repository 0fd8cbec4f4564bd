#include "tenon/host/run_overview.hpp"

#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/history.hpp"
#include "tenon/evidence/promotions.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/host/case_finder.hpp"
#include "tenon/host/sealed_run.hpp"

namespace tenon::host {
namespace {

using evidence::Manifest;

bool has_ended(const Path& run, const std::optional<Manifest>& manifest) {
    return manifest && manifest->status != evidence::RunStatus::running && has_seal(run);
}

std::string status_word(const Path& run, const std::optional<Manifest>& manifest) {
    if (!has_unfinished_name(run)) {
        return manifest ? std::string(name_of(manifest->status)) : "unreadable";
    }
    if (evidence::is_live(run)) {
        return "running";
    }
    return has_ended(run, manifest) ? std::string(name_of(manifest->status)) : "interrupted";
}

RunInfo info_of(const Path& run, const std::optional<Manifest>& manifest) {
    const Path latest = evidence::OutputRoot(run.parent_path()).latest();
    RunInfo info{.run = run,
                 .status = status_word(run, manifest),
                 .latest = is_present(latest) && resolved_path(latest) == run};

    if (manifest) {
        info.document = manifest->document;
        info.started = manifest->started;
        info.seconds = manifest->seconds;
        info.counts = manifest->counts;
    }
    return info;
}

void add_failures(RunOverview& overview, evidence::Trace trace) {
    for (Fault& fault : trace.faults) {
        fault.node = trace.node_id;
        overview.failures.push_back(std::move(fault));
    }
}

void add_ended_cases(RunOverview& overview) {
    namespace file = evidence::run_file;
    overview.results =
        evidence::read_record_file<evidence::Results>(overview.run / file::results_json);
    if (overview.counts.failed + overview.counts.timed_out == 0) {
        return;
    }

    const auto plan = evidence::read_record_file<evidence::RunPlan>(overview.run / file::plan);
    for (const evidence::PlannedCase& planned : plan.cases) {
        if (planned.status == evidence::Status::failed ||
            planned.status == evidence::Status::timed_out) {
            add_failures(overview, read_trace(overview.run, planned.node_id));
        }
    }
}

void add_cases_so_far(RunOverview& overview) {
    overview.counts = {};
    for (const std::string& id : list_cases(overview.run)) {
        std::optional<evidence::Trace> trace = read_trace_if_ended(overview.run, id);
        if (trace && is_counted(*trace)) {
            overview.counts.add(trace->status);
            add_failures(overview, std::move(*trace));
        }
    }
}

}  // namespace

std::vector<RunInfo> run_history(const evidence::OutputRoot& root) {
    std::vector<RunInfo> history;
    for (const evidence::RunEntry& entry :
         evidence::list_runs(evidence::OutputRoot(resolved_path(root.directory())))) {
        const Path manifest = entry.directory / evidence::run_file::manifest;
        history.push_back(
            info_of(entry.directory, evidence::read_record_if_sound<Manifest>(manifest)));
    }
    return history;
}

RunOverview overview_of(const Path& run) {
    refuse_archive(run);
    const Path directory = evidence::resolve_run(run);
    const Path path = directory / evidence::run_file::manifest;
    const std::optional<Manifest> manifest = has_unfinished_name(directory)
                                                 ? evidence::read_record_if_sound<Manifest>(path)
                                                 : evidence::read_record_file<Manifest>(path);

    RunOverview overview;
    static_cast<RunInfo&>(overview) = info_of(directory, manifest);
    if (manifest) {
        overview.inputs = manifest->inputs;
        overview.failures = manifest->faults;
    }

    if (has_ended(directory, manifest)) {
        add_ended_cases(overview);
        overview.promotions = evidence::ledger_of(evidence::read_promotions(directory)).promotions;
    } else {
        add_cases_so_far(overview);
    }
    return overview;
}

}  // namespace tenon::host
