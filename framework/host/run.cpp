#include "tenon/host/run.hpp"

#include "tenon/evidence/history.hpp"
#include "tenon/host/execution.hpp"
#include "tenon/host/up_to_date.hpp"

namespace tenon::host {
namespace {

RunReport name_current_run(Site& site, const CurrentRun& current) {
    RunReport report{.run = current.directory,
                     .status = evidence::RunStatus::succeeded,
                     .up_to_date = true,
                     .counts = current.manifest.counts};
    report.counts.cached += std::exchange(report.counts.succeeded, 0);

    try {
        evidence::point_latest_at(site.root, current.directory);
    } catch (const Error& error) {
        report.status = evidence::RunStatus::failed;
        report.faults = error.faults();
    }

    site.memo.save();
    return report;
}

RunReport run_at(Site& site, const Listener& listener) {
    // The same words as last time need not even be read to be answered.
    const Digest typed = site.request_fingerprint();
    const auto was_typed_so = [&](const evidence::Fingerprints& earlier) {
        return earlier.request == typed;
    };
    if (const std::optional<CurrentRun> current = find_current_run(site, was_typed_so)) {
        return name_current_run(site, *current);
    }

    site.workers.warm_up();
    Study study(site);

    const Digest resolved = site.execution_fingerprint(study.workflow().inputs());
    const auto means_the_same = [&](const evidence::Fingerprints& earlier) {
        return earlier.request != typed && earlier.execution == resolved;
    };
    if (const std::optional<CurrentRun> current = find_current_run(site, means_the_same)) {
        return name_current_run(site, *current);
    }

    study.find_applications();
    const std::set<std::string> sources = study.check_for_running();
    return execute({site, study, snapshots_of(study), sources}, listener);
}

}  // namespace

RunReport run(const Host& host, const RunRequest& request, const Controls& controls) {
    return timed_report(controls, [&] {
        Site site(host, request, controls);
        return run_at(site, controls.listener);
    });
}

}  // namespace tenon::host
