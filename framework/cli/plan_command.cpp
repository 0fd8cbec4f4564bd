#include <map>

#include <fmt/format.h>

#include "tenon/cli/command.hpp"
#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/run_arguments.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/plan.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

using host::Action;
using host::PlannedAction;

constexpr std::size_t most_groups_shown = 10;

std::string_view action_text(Action action) {
    switch (action) {
        case Action::run:
            return "to run";
        case Action::cached:
            return "cached";
        case Action::skipped:
            return "skipped";
        case Action::unknown:
            break;
    }
    return "not known yet";
}

std::string action_counts_text(const host::ActionCounts& counts) {
    std::vector<std::string> parts;
    for (const auto& [count, action] :
         {std::pair(counts.run, Action::run), std::pair(counts.cached, Action::cached),
          std::pair(counts.skipped, Action::skipped), std::pair(counts.unknown, Action::unknown)}) {
        if (count > 0) {
            parts.push_back(fmt::format("{} {}", count, action_text(action)));
        }
    }
    return parts.empty() ? "no cases" : fmt::to_string(fmt::join(parts, ", "));
}

/// Cases of one node with the same action for the same reasons.
using CaseGroup = std::vector<const PlannedAction*>;

std::vector<CaseGroup> groups_to_explain(std::span<const PlannedAction> cases) {
    std::vector<CaseGroup> groups;
    std::map<std::pair<Action, std::vector<std::string>>, std::size_t> places;

    for (const PlannedAction& planned : cases) {
        if (planned.action == Action::cached && planned.reasons.size() == 1) {
            continue;
        }
        const auto [place, is_new] =
            places.try_emplace({planned.action, planned.reasons}, groups.size());
        if (is_new) {
            groups.emplace_back();
        }
        groups[place->second].push_back(&planned);
    }
    return groups;
}

std::string group_ids(const CaseGroup& group) {
    std::vector<std::string> ids;
    ids.reserve(group.size());
    for (const PlannedAction* planned : group) {
        ids.push_back(planned->node_id);
    }
    return ids_text(ids);
}

void show_planned_node(const Console& console, std::span<const PlannedAction> cases) {
    host::ActionCounts counts;
    for (const PlannedAction& planned : cases) {
        counts.add(planned.action);
    }
    console.line(fmt::format("{}: {}", cases.front().node, action_counts_text(counts)));

    const std::vector<CaseGroup> groups = groups_to_explain(cases);
    for (std::size_t i = 0; i < std::min(groups.size(), most_groups_shown); ++i) {
        const PlannedAction& first = *groups[i].front();
        const bool is_whole_node = groups[i].size() == cases.size();
        if (!is_whole_node) {
            console.line(fmt::format("  {}: {}", action_text(first.action), group_ids(groups[i])));
        }
        for (const std::string& reason : first.reasons) {
            console.line(fmt::format("{}{}", is_whole_node ? "  " : "    ", reason));
        }
    }
    if (groups.size() > most_groups_shown) {
        console.line("  and more; --json lists every case");
    }
}

void show_plan(const Console& console, const host::PlanReport& report) {
    for (auto first = report.cases.begin(); first != report.cases.end();) {
        const auto end = std::find_if(first, report.cases.end(), [&](const PlannedAction& other) {
            return other.node != first->node;
        });
        show_planned_node(console, {first, end});
        first = end;
    }
    for (const std::string& node : report.unexpanded_nodes) {
        console.line(node + ": its cases wait for an axis that another node will give");
    }
    for (const std::string& secret : report.missing_secrets) {
        console.line(fmt::format("the secret {0} is not set: export {0} before running", secret));
    }

    console.line();
    console.line(report.up_to_date ? "up to date: " + shown_path(*report.run)
                                   : fmt::format("{}: {}", counted(report.cases.size(), "case"),
                                                 action_counts_text(report.counts)));
}

class PlanCommand : public Command {
public:
    PlanCommand() : Command("plan", "Check a document, and say what would run and why") {}

    void declare(Arguments& arguments) override {
        run_.declare(arguments);
        host_.declare(arguments);
    }

    int run(Console& console) override {
        console.present(host::plan(host_.load(), run_.request()), show_plan);
        return exit_done;
    }

    int fault_exit_code() const override { return exit_bad_usage; }

private:
    RunArguments run_;
    HostArguments host_;
};

}  // namespace

void add_plan_command(Commands& commands) {
    commands.push_back(std::make_unique<PlanCommand>());
}

}  // namespace tenon::cli
