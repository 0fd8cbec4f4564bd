#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "tenon/cli/change_display.hpp"
#include "tenon/cli/tolerance_argument.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/diff.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

void show_compared_run(const Console& console, char side, const host::ComparedRun& run) {
    console.line(fmt::format("{}: {} ({}: {})", side, shown_path(run.run), name_of(run.status),
                             counts_text(run.counts)));
}

void show_lone_cases(const Console& console, std::string_view title,
                     const std::vector<host::LoneCase>& cases) {
    std::map<std::string, std::vector<std::string>> ids_by_node;
    for (const host::LoneCase& lone : cases) {
        ids_by_node[lone.node].push_back(lone.node_id);
    }

    Rows rows;
    for (const auto& [node, ids] : ids_by_node) {
        rows.push_back({ids_text(ids)});
    }
    show_short_section(console, title, std::move(rows));
}

std::string diff_verdict(const host::RunDiff& diff) {
    const std::size_t common = diff.changed.size() + diff.unchanged;
    if (diff.same_results) {
        return fmt::format("{}: {}", diff.identical ? "no differences" : "the same results",
                           counted(common, "case"));
    }

    const auto differing =
        std::ranges::count_if(diff.changed, &host::CaseChanges::has_other_results);
    std::string text = fmt::format("the results differ: {} of {} in both runs", differing,
                                   counted(common, "case"));
    if (!diff.added.empty()) {
        text += fmt::format(", {} added", diff.added.size());
    }
    if (!diff.removed.empty()) {
        text += fmt::format(", {} removed", diff.removed.size());
    }
    return text;
}

void show_diff(const Console& console, const host::RunDiff& diff) {
    show_compared_run(console, 'A', diff.a);
    show_compared_run(console, 'B', diff.b);

    show_changes(console, "document", diff.document);
    show_changes(console, "inputs", diff.inputs);
    show_changes(console, "sources", diff.sources);
    show_changes(console, "programs", diff.programs);
    show_changes(console, "environment", diff.environment);
    show_changes(console, "observed reads", diff.reads);
    show_changes(console, "options", diff.options);

    show_lone_cases(console, "cases added", diff.added);
    show_lone_cases(console, "cases removed", diff.removed);

    std::vector<const host::CaseChanges*> cases;
    cases.reserve(diff.changed.size());
    for (const host::CaseChanges& changes : diff.changed) {
        cases.push_back(&changes);
    }
    show_case_changes(console, cases);

    console.line();
    console.line(diff_verdict(diff));
}

class DiffCommand : public Command {
public:
    DiffCommand() : Command("diff", "Say what differs between two runs") {}

    void declare(Arguments& arguments) override {
        arguments.add("A", a_, "The earlier run, or an export of it");
        arguments.add("B", b_, "The later one, such as outputs/latest");
        tolerance_.declare(arguments);
    }

    int run(Console& console) override {
        console.present(host::diff(a_, b_, tolerance_.value()), show_diff);
        return exit_done;
    }

private:
    std::string a_;
    std::string b_;
    ToleranceArgument tolerance_;
};

}  // namespace

void add_diff_command(Commands& commands) {
    commands.push_back(std::make_unique<DiffCommand>());
}

}  // namespace tenon::cli
