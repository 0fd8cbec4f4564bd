#include "tenon/cli/command.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/root_argument.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/run_overview.hpp"

namespace tenon::cli {

struct RunsReply {
    Path root;
    std::vector<host::RunInfo> runs;
};

BOOST_DESCRIBE_STRUCT(RunsReply, (), (root, runs))

namespace {

void show_runs(const Console& console, const RunsReply& reply) {
    if (reply.runs.empty()) {
        console.line("there are no runs in " + shown_path(reply.root));
        return;
    }

    Rows rows = {{"run", "status", "document", "started", "took", "cases"}};
    for (const host::RunInfo& info : reply.runs) {
        const bool has_counts = info.counts.total() > 0;
        rows.push_back({shown_path(info.run), info.status, Path(info.document).filename().string(),
                        time_text(info.started), has_counts ? duration_text(info.seconds) : "",
                        has_counts ? counts_text(info.counts) : "", info.latest ? "(latest)" : ""});
    }
    console.table(rows);
}

class RunsCommand : public Command {
public:
    RunsCommand() : Command("runs", "List the runs of an output root, newest first") {}

    void declare(Arguments& arguments) override {
        arguments.add("ROOT", positional_, "The same as -o");
        arguments.add("-o,--output", option_, root_help);
    }

    int run(Console& console) override {
        if (positional_ && option_) {
            throw Error("BAD_USAGE", "the output root is given twice");
        }

        const evidence::OutputRoot root = chosen_root(positional_ ? positional_ : option_);
        console.present(RunsReply{root.directory(), host::run_history(root)}, show_runs);
        return exit_done;
    }

private:
    std::optional<std::string> positional_;
    std::optional<std::string> option_;
};

}  // namespace

void add_runs_command(Commands& commands) {
    commands.push_back(std::make_unique<RunsCommand>());
}

}  // namespace tenon::cli
