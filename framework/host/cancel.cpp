#include "tenon/host/cancel.hpp"

#include <csignal>
#include <thread>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/history.hpp"
#include "tenon/evidence/live_files.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/parallel/slurm/job_ending.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::host {
namespace {

bool holds_write_lock(const Path& process, const Path& file) {
    try {
        for (const DirectoryEntry& descriptor : list_directory(process / "fd")) {
            boost::system::error_code closed;
            const Path target =
                boost::filesystem::read_symlink(process / "fd" / descriptor.name, closed);
            if (target.filename() == file.filename() &&
                boost::filesystem::equivalent(target, file, closed) &&
                read_file(process / "fdinfo" / descriptor.name).find(" WRITE ") !=
                    std::string::npos) {
                return true;
            }
        }
        return false;
    } catch (const Error&) {
        // It has ended, or is another user's.
        return false;
    }
}

/// The lock itself says who has the run, so no recorded id can have become another process's.
std::optional<pid_t> find_coordinator(const Path& run) {
    for (const DirectoryEntry& entry : list_directory("/proc")) {
        if (std::isdigit(static_cast<unsigned char>(entry.name.front())) != 0 &&
            holds_write_lock(Path("/proc") / entry.name, run / evidence::run_file::log)) {
            return std::stoi(entry.name);
        }
    }
    return std::nullopt;
}

/// It is repeated, since a coordinator that is just starting discards the requests that it finds.
void request_through_spool(const Path& run) {
    const runtime::slurm::Spool spool(evidence::slurm_spool_of(run));
    while (evidence::is_live(run) && spool.request_cancel()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
}

void stop_coordinator(const Path& run) {
    if (const std::optional<pid_t> coordinator = find_coordinator(run)) {
        if (::kill(*coordinator, SIGTERM) != 0 && errno != ESRCH) {
            throw_system_error("stop", run.string());
        }
    } else if (is_present(evidence::slurm_spool_of(run))) {
        request_through_spool(run);
    } else if (evidence::is_live(run)) {
        throw Error(Fault{.code = "RUN_ELSEWHERE",
                          .message = fmt::format(
                              "{} is running on another machine, or as another user", run.string()),
                          .hint = "cancel it there",
                          .path = run.string()});
    }
    evidence::await_idle(run);
}

/// A coordinator that could not end its jobs has said so in the manifest.
bool may_have_slurm_jobs(const Path& run) {
    if (is_present(evidence::slurm_spool_of(run))) {
        return true;
    }

    const auto manifest =
        evidence::read_record_if_sound<evidence::Manifest>(run / evidence::run_file::manifest);
    return manifest && std::ranges::count(manifest->faults, "SLURM_SURVIVORS", &Fault::code) > 0;
}

}  // namespace

CancelReport cancel(const Path& run) {
    CancelReport report{.run = evidence::resolve_run(run)};

    report.was_running = evidence::is_live(report.run);
    if (report.was_running) {
        stop_coordinator(report.run);

        // It may have ended by itself meanwhile, and taken its final name.
        report.run = evidence::resolve_run(report.run);
    }

    report.slurm_tasks = end_slurm_jobs(report.run);
    return report;
}

std::size_t end_slurm_jobs(const Path& run) {
    if (!may_have_slurm_jobs(run)) {
        return 0;
    }
    parallel::slurm::require_slurm_commands();

    // Nobody may resume the run meanwhile, and adopt a job that is being ended.
    const std::optional<File> idle = evidence::hold_idle_run(run);
    const std::size_t ended =
        parallel::slurm::end_jobs(evidence::run_id_of(run), parallel::slurm::Urgency::at_once);

    // A resume then need not wait for reports that will not come.
    const runtime::slurm::Spool spool(evidence::slurm_spool_of(run));
    for (const runtime::slurm::Claim& claim : spool.view().claims) {
        spool.withdraw(claim.ticket);
    }
    return ended;
}

}  // namespace tenon::host
