#include "tenon/cli/run_reply.hpp"

#include <fmt/format.h>

#include "tenon/cli/command.hpp"
#include "tenon/cli/interruption.hpp"
#include "tenon/cli/progress_display.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/shell_word.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

using evidence::RunStatus;

constexpr std::size_t most_failures_shown = 5;
constexpr std::size_t log_tail_bytes = 2000;
constexpr std::size_t log_tail_lines = 10;
constexpr std::size_t longest_log_line = 300;

struct RunReply {
    json::value run;
    RunStatus status = RunStatus::failed;
    bool up_to_date = false;
    evidence::Counts counts;
    double seconds = 0;
    std::optional<std::vector<Fault>> faults;
};
BOOST_DESCRIBE_STRUCT(RunReply, (), (run, status, up_to_date, counts, seconds, faults))

RunReply reply_of(const host::RunReport& report) {
    RunReply reply{.status = report.status,
                   .up_to_date = report.up_to_date,
                   .counts = report.counts,
                   .seconds = report.seconds};
    if (report.run) {
        reply.run = report.run->string();
    }

    std::vector<Fault> faults = report.faults;
    for (const host::CaseFailure& failure : report.failures) {
        faults.insert(faults.end(), failure.faults.begin(), failure.faults.end());
    }
    if (!faults.empty()) {
        reply.faults = std::move(faults);
    }
    return reply;
}

void show_log_tail(const Console& console, const Path& log) {
    const std::string tail = valid_utf8(read_tail(log, log_tail_bytes));
    const std::vector<std::string_view> lines = split_lines(trimmed(tail));

    const std::size_t first = lines.size() - std::min(lines.size(), log_tail_lines);
    for (std::size_t i = first; i < lines.size(); ++i) {
        console.note(console.coloured(Colour::dim, "  > ") +
                     printable(shortened(lines[i], longest_log_line)));
    }
    console.note("  log: " + printable(shown_path(log)));
}

void show_failures(const Console& console, const host::RunReport& report) {
    const std::size_t shown = std::min(report.failures.size(), most_failures_shown);
    for (const host::CaseFailure& failure : std::span(report.failures).first(shown)) {
        console.note("");
        console.show_faults(failure.faults);
        if (failure.log) {
            show_log_tail(console, *failure.log);
        }
        if (failure.work) {
            console.note("  its directory: " + printable(shown_path(*failure.work)));
        }
    }

    if (shown < report.failures.size()) {
        console.note("\nmore cases failed; `tenon why RUN NODE` gives each cause");
    }
    if (shown > 0) {
        console.note("");
    }
    console.show_faults(report.faults);
}

void show_verdict(const Console& console, const host::RunReport& report) {
    if (!report.run) {
        console.line(fmt::format("{}: nothing was run", name_of(report.status)));
        return;
    }

    const std::string run = shown_path(*report.run);
    if (report.up_to_date) {
        console.line(fmt::format("up to date: {} ({})", run, counts_text(report.counts)));
        return;
    }

    console.line(fmt::format("{}: {} ({}; {})", name_of(report.status), run,
                             counts_text(report.counts), duration_text(report.seconds)));
}

void show_next_step(const Console& console, const host::RunReport& report) {
    if (!report.run) {
        return;
    }

    const std::string run = printable(shell_word(shown_path(*report.run)));
    if (report.status == RunStatus::cancelled) {
        console.note("finished work is kept; to go on: tenon resume " + run);
    } else {
        console.note("to see it as a page: tenon report " + run);
    }
}

}  // namespace

int watch_run(const Console& console,
              const std::function<host::RunReport(const host::Controls&)>& operation) {
    const Interruption interruption;

    host::RunReport report;
    {
        ProgressDisplay display(console);
        report = operation({display.listener(), interruption.cancellation()});
    }

    show_failures(console, report);
    if (console.wants_json()) {
        console.reply(reply_of(report));
    } else {
        show_verdict(console, report);
        show_next_step(console, report);
    }

    const int own_code = report.status == RunStatus::succeeded ? exit_done : exit_failed;
    return Interruption::exit_code().value_or(own_code);
}

}  // namespace tenon::cli
