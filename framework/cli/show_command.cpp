#include <span>

#include <fmt/format.h>

#include "tenon/cli/command.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/node_display.hpp"
#include "tenon/cli/output_display.hpp"
#include "tenon/cli/results_table.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/run_overview.hpp"

namespace tenon::cli {
namespace {

void show_run_failures(const Console& console, const std::vector<Fault>& failures) {
    constexpr std::size_t most_listed = 10;

    Rows rows;
    for (const Fault& fault : std::span(failures).first(std::min(failures.size(), most_listed))) {
        rows.push_back({fault.node, fault.message});
    }
    if (rows.size() < failures.size()) {
        rows.push_back({fmt::format("and {} more", failures.size() - rows.size())});
    }
    show_section(console, "failures", std::move(rows));
}

void show_run_promotions(const Console& console, const std::vector<evidence::LedgerEntry>& ledger) {
    constexpr std::size_t most_listed = 10;

    Rows rows;
    if (ledger.size() > most_listed) {
        rows.push_back({fmt::format("{} earlier", ledger.size() - most_listed)});
    }
    for (const evidence::LedgerEntry& entry :
         std::span(ledger).last(std::min(ledger.size(), most_listed))) {
        rows.push_back(
            {entry.node_id, entry.output, shown_path(entry.destination), time_text(entry.time)});
    }
    show_section(console, "promoted", std::move(rows));
}

void show_run(const Console& console, const host::RunOverview& overview) {
    const std::string took = overview.results ? "; " + duration_text(overview.seconds) : "";
    console.line(fmt::format("{}: {} ({}{})", overview.status, shown_path(overview.run),
                             counts_text(overview.counts), took));
    if (!overview.document.empty()) {
        console.line(fmt::format("{}, started {}", Path(overview.document).filename().string(),
                                 time_text(overview.started)));
    }

    Rows inputs;
    for (const json::key_value_pair& input : overview.inputs) {
        inputs.push_back({input.key(), cell_text(input.value())});
    }
    show_section(console, "inputs", std::move(inputs));

    if (overview.results) {
        console.line();
        show_results(console, *overview.results, overview.run);
    }
    show_run_failures(console, overview.failures);
    show_run_promotions(console, overview.promotions);
}

class ShowCommand : public Command {
public:
    ShowCommand() : Command("show", "Show a run with its results, or one of its nodes") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, run_help);
        arguments.add("NODE", node_, node_help);
        arguments.add_flag("--outputs", outputs_, "List the outputs, with their digests and paths");
    }

    int run(Console& console) override {
        if (outputs_) {
            console.present(host::report_outputs(run_, node_), show_outputs);
        } else if (node_) {
            console.present(host::report_node(run_, *node_), show_node);
        } else {
            console.present(host::overview_of(run_), show_run);
        }
        return exit_done;
    }

private:
    std::string run_;
    std::optional<std::string> node_;
    bool outputs_ = false;
};

}  // namespace

void add_show_command(Commands& commands) {
    commands.push_back(std::make_unique<ShowCommand>());
}

}  // namespace tenon::cli
