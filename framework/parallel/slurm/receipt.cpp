#include "tenon/parallel/slurm/receipt.hpp"

#include <variant>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::parallel::slurm {
namespace {

using namespace std::chrono_literals;
using runtime::slurm::Report;
using runtime::slurm::Spool;
namespace node_file = evidence::node_file;

/// In its own folder, each order is a first attempt.
std::string order_logs() {
    return evidence::attempt_path(1);
}

/// The files that a report names, by their path in the order's folder.
std::vector<Member> promised_files(const runtime::AttemptReport& report) {
    std::vector<Member> files;
    if (report.logs) {
        files.push_back(
            report.logs->stdout.content().as_member(order_logs() + '/' + node_file::stdout_log));
        files.push_back(
            report.logs->stderr.content().as_member(order_logs() + '/' + node_file::stderr_log));
    }
    for (const evidence::OutputRecord* output : evidence::outermost_outputs(report.outputs)) {
        std::ranges::move(output->files_at(std::string(node_file::outputs) + '/' + output->path),
                          std::back_inserter(files));
    }
    return files;
}

bool has_arrived(const Path& folder, const Member& file) {
    try {
        // Opening makes NFS ask the server again, as `stat` does not.
        File opened = File::open(folder / file.path, Links::refuse);
        return opened.opened_status().identity.size == file.size &&
               Content::of_file(opened).sha256 == file.sha256;
    } catch (const Error&) {
        return false;
    }
}

/// The report, or the name of a file that has not come.
std::variant<Report, std::string> await_results(const Spool& spool, const std::string& ticket,
                                                Time deadline, const Pause& pause) {
    const Path folder = spool.folder_of(ticket);
    std::optional<Report> report;
    std::vector<Member> awaited;

    for (auto wait = 50ms;; wait = std::min(2 * wait, 2000ms)) {
        if (!report) {
            report = spool.report_of(ticket);
            awaited = report ? promised_files(report->attempt) : awaited;
        }
        std::erase_if(awaited, [&](const Member& file) { return has_arrived(folder, file); });
        if (report && awaited.empty()) {
            return std::move(*report);
        }

        const Time now = std::chrono::steady_clock::now();
        if (now >= deadline || !pause(std::min(deadline, now + wait))) {
            return report ? awaited.front().path : "the completion record";
        }
    }
}

Loss late_file_loss(const std::string& name) {
    return {
        .fault = Fault{.code = "SLURM_FILE_LATE",
                       .message = fmt::format("the job ended, but {} did not arrive intact over "
                                              "the shared file system",
                                              name),
                       .hint = "TENON_SLURM_PATIENCE sets how long to wait, in seconds"},
        .pardons = pardons_for_loss};
}

Receipt take_results(Report report, const Path& folder, const Path& case_directory,
                     const Path& logs) {
    if (is_present(folder / order_logs())) {
        rename_path(folder / order_logs(), logs);
    }
    if (report.attempt.status == workflow::Status::succeeded) {
        rename_path(folder / node_file::outputs, case_directory / node_file::outputs);
    } else if (is_present(folder / node_file::work)) {
        rename_path(folder / node_file::work, case_directory / node_file::work);
    }

    using std::chrono::microseconds;
    return {.report = std::move(report.attempt),
            .where = {.job = report.task, .node = report.node},
            .times = std::pair(evidence::Time(microseconds(report.started_us)),
                               evidence::Time(microseconds(report.finished_us)))};
}

Receipt take_remains(const Loss& loss, const std::optional<Claim>& claim, const Path& folder,
                     const Path& logs) {
    // Copies, since a task that was given up for lost may still be writing.
    make_directory(logs);
    for (const char* name : {node_file::stdout_log, node_file::stderr_log}) {
        if (std::optional<File> log = File::open_if_present(folder / order_logs() / name)) {
            copy_file(*log, logs / name, Access::read_only);
        }
    }

    Receipt receipt{.report = {.status = loss.status},
                    .pardons = loss.pardons,
                    .needs_own_task = loss.needs_own_task};
    if (loss.fault) {
        receipt.report.faults = {*loss.fault};
    }
    if (claim) {
        receipt.where = {.job = claim->task.text(), .node = claim->node};
    }
    return receipt;
}

}  // namespace

Receipt receive(const Spool& spool, const Ending& ending, const Path& case_directory, int attempt,
                Time deadline, const Pause& pause) {
    std::optional<Loss> loss = ending.loss;
    std::optional<Report> report;
    if (!loss) {
        std::variant<Report, std::string> results =
            await_results(spool, ending.ticket, deadline, pause);
        if (const auto* late = std::get_if<std::string>(&results)) {
            const bool was_stopped = std::chrono::steady_clock::now() < deadline;
            loss =
                was_stopped ? Loss{.status = workflow::Status::cancelled} : late_file_loss(*late);
        } else {
            report = std::get<Report>(std::move(results));
        }
    }

    // First, so that after a kill no coordinator adopts an order whose files have gone.
    spool.withdraw(ending.ticket);

    const Path folder = spool.folder_of(ending.ticket);
    const Path logs = case_directory / evidence::attempt_path(attempt);
    remove_tree(logs);

    Receipt receipt = report ? take_results(std::move(*report), folder, case_directory, logs)
                             : take_remains(*loss, ending.claim, folder, logs);
    spool.forget(ending.ticket);
    return receipt;
}

}  // namespace tenon::parallel::slurm
