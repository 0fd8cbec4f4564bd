#include <span>

#include <fmt/format.h>

#include "tenon/cli/command.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/node_report.hpp"

namespace tenon::cli {

struct WhyReply {
    Path run;
    std::string node;
    std::vector<host::Explanation> explanations;
    std::vector<std::string> unfinished;
};

BOOST_DESCRIBE_STRUCT(WhyReply, (), (run, node, explanations, unfinished))

namespace {

constexpr std::size_t most_explanations_shown = 40;

void show_explanation(const Console& console, const host::Explanation& explanation) {
    console.line(fmt::format("{}: {}", ids_text(explanation.cases), name_of(explanation.status)));
    for (const std::string& reason : explanation.reasons) {
        console.line("  " + reason);
    }
    for (const Fault& fault : explanation.failures) {
        console.line(fmt::format("  {} [{}]", fault.message, fault.code));
        if (!fault.hint.empty()) {
            console.line("  hint: " + fault.hint);
        }
    }
}

void show_why(const Console& console, const WhyReply& reply) {
    const std::size_t shown = std::min(reply.explanations.size(), most_explanations_shown);
    for (const host::Explanation& explanation : std::span(reply.explanations).first(shown)) {
        show_explanation(console, explanation);
    }

    if (shown < reply.explanations.size()) {
        console.line(fmt::format("and {} more; name one case, or use --json",
                                 reply.explanations.size() - shown));
    }
    if (!reply.unfinished.empty()) {
        console.line(ids_text(reply.unfinished) + ": unfinished");
    } else if (reply.explanations.empty()) {
        console.line(reply.node + " has not started");
    }
}

class WhyCommand : public Command {
public:
    WhyCommand() : Command("why", "Say why a node ran, was reused or was skipped") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, run_help);
        arguments.add("NODE", node_, node_help);
    }

    int run(Console& console) override {
        const host::NodeReport report = host::report_node(run_, node_);
        console.present(WhyReply{report.run, node_, host::explain(report), report.unfinished},
                        show_why);
        return exit_done;
    }

private:
    std::string run_;
    std::string node_;
};

}  // namespace

void add_why_command(Commands& commands) {
    commands.push_back(std::make_unique<WhyCommand>());
}

}  // namespace tenon::cli
