#include <array>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/cli/change_display.hpp"
#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/interruption.hpp"
#include "tenon/cli/progress_display.hpp"
#include "tenon/cli/run_arguments.hpp"
#include "tenon/cli/tolerance_argument.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/replay.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

using host::ReplayVerdict;

struct VerdictWords {
    ReplayVerdict verdict;
    const char* of_run;
    const char* of_cases;
};

constexpr std::array verdict_words = std::to_array<VerdictWords>({
    {ReplayVerdict::same, "reproduced", "the same"},
    {ReplayVerdict::ready, "can be replayed", "ready"},
    {ReplayVerdict::bytes_differ, "same values, other bytes", "with other bytes only"},
    {ReplayVerdict::unable, "cannot be replayed in full", "not replayable"},
    {ReplayVerdict::values_differ, "not reproduced", "with other values"},
    {ReplayVerdict::status_differs, "not reproduced", "with another ending"},
    {ReplayVerdict::cancelled, "cancelled", "cancelled"},
});

std::string replay_verdict(const host::ReplayReport& report) {
    std::string verdict;
    std::vector<std::string> counts;
    for (const VerdictWords& words : verdict_words) {
        if (const int count = report.counts.at(std::string(name_of(words.verdict))); count > 0) {
            counts.push_back(fmt::format("{} {}", count, words.of_cases));
        }
        if (words.verdict == report.verdict) {
            verdict = words.of_run;
        }
    }
    if (report.left_out > 0) {
        counts.push_back(fmt::format("{} left out", report.left_out));
    }
    return fmt::format("{}: {} ({})", verdict, shown_path(report.run), fmt::join(counts, ", "));
}

/// A missing application is one fault, however many cases have it.
std::vector<Fault> each_fault_once(const std::vector<Fault>& faults) {
    std::vector<Fault> distinct;
    std::map<std::string, std::vector<std::string>> cases;
    for (const Fault& fault : faults) {
        if (cases[fault.message].empty()) {
            distinct.push_back(fault);
        }
        cases[fault.message].push_back(fault.node);
    }

    for (Fault& fault : distinct) {
        fault.node = ids_text(cases[fault.message]);
    }
    return distinct;
}

void show_replay(const Console& console, const host::ReplayReport& report) {
    show_first_faults(console, each_fault_once(report.faults));
    console.line(replay_verdict(report));

    std::vector<const host::CaseChanges*> cases;
    cases.reserve(report.cases.size());
    for (const host::ReplayedCase& replayed : report.cases) {
        cases.push_back(&replayed);
    }
    show_case_changes(console, cases);

    Rows drift;
    for (const host::Drift& change : report.drift) {
        drift.push_back({change.message, counted(change.cases.size(), "case")});
    }
    show_short_section(console, "changed since the run", std::move(drift));

    if (report.kept) {
        console.line();
        console.line("the cases that differ are kept in " + shown_path(*report.kept));
    }
}

class ReplayCommand : public Command {
public:
    ReplayCommand() : Command("replay", "Execute a run's steps again, and compare the results") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, "A run or an export that you trust: its code is executed");
        arguments.add("NODE", request_.node, "Only this node or case");
        arguments.add_flag("--dry-run", request_.dry_run,
                           "Say whether it can be replayed here, and execute no step");
        arguments.add_flag("--values-only", values_only_,
                           "Exit with 0 if only the bytes of outputs differ");
        tolerance_.declare(arguments);
        arguments.add("-o,--output", output_,
                      "Where to keep the cases that differ. Default: a temporary directory");
        arguments.add("--sources", sources_,
                      "The document's folder now, for what the run did not retain");
        allowance_.declare(arguments);
        host_.declare(arguments);
    }

    int run(Console& console) override {
        request_.run = run_;
        request_.output = output_;
        request_.sources = sources_;
        request_.tolerance = tolerance_.value();
        request_.allowance = allowance_.allowance();
        const host::Host host = host_.load();

        const Interruption interruption;
        host::ReplayReport report;
        {
            ProgressDisplay display(console);
            report =
                host::replay(host, request_, {display.listener(), interruption.cancellation()});
        }
        console.present(report, show_replay);

        const ReplayVerdict worst_accepted =
            values_only_ ? ReplayVerdict::bytes_differ : ReplayVerdict::ready;
        return Interruption::exit_code().value_or(report.verdict <= worst_accepted ? exit_done
                                                                                   : exit_failed);
    }

private:
    host::ReplayRequest request_;
    std::string run_;
    std::optional<std::string> output_;
    std::optional<std::string> sources_;
    bool values_only_ = false;
    ToleranceArgument tolerance_;
    AllowanceArguments allowance_;
    HostArguments host_;
};

}  // namespace

void add_replay_command(Commands& commands) {
    commands.push_back(std::make_unique<ReplayCommand>());
}

}  // namespace tenon::cli
