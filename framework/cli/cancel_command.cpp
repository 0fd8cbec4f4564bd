#include <fmt/format.h>

#include "tenon/cli/command.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/cancel.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/sdk/shell_word.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

void show_cancellation(const Console& console, const host::CancelReport& report) {
    const std::string run = shown_path(report.run);
    if (!host::has_unfinished_name(report.run)) {
        console.line("it has ended already: " + run);
        return;
    }

    if (report.slurm_tasks > 0) {
        console.line(
            fmt::format("cancelled: {} ({})", run, counted(report.slurm_tasks, "Slurm task")));
    } else {
        console.line((report.was_running ? "cancelled: " : "it is not running: ") + run);
    }
    console.note("finished work is kept; to go on: tenon resume " + printable(shell_word(run)));
}

class CancelCommand : public Command {
public:
    CancelCommand() : Command("cancel", "Stop a run that is under way, and its Slurm jobs") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, "A directory named run.tmp-<id>");
    }

    int run(Console& console) override {
        console.present(host::cancel(run_), show_cancellation);
        return exit_done;
    }

private:
    std::string run_;
};

}  // namespace

void add_cancel_command(Commands& commands) {
    commands.push_back(std::make_unique<CancelCommand>());
}

}  // namespace tenon::cli
