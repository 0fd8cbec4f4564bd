#include <algorithm>

#include <fmt/format.h>

#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/promote.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

class PromoteCommand : public Command {
public:
    PromoteCommand() : Command("promote", "Copy a verified output out of a run, and record that") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, run_help);
        arguments.add("NODE", request_.node, node_help);
        arguments.add("OUTPUT", request_.output, "The name of one of its outputs");
        arguments.add("DEST", request_.destination,
                      "Where it goes. For several cases, with axes: share/{clip.stem}.mp4");
        arguments.add_flag("--force", request_.force, "Replace files that differ");
        arguments.add("--environment", environment_,
                      "A name for where it goes, for the record. Default: local");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        request_.run = run_;
        request_.environment = environment_.value_or(request_.environment);
        console.present(host::promote(host_.load(), request_), show);
        return exit_done;
    }

private:
    static void show(const Console& console, const host::Promoted& result) {
        show_first_faults(console, result.warnings, "warning");

        Rows rows = {{"case", "destination", "size", "result"}};
        for (const host::PromotedCase& one : result.promoted) {
            rows.push_back({one.node_id, shown_path(one.destination), size_text(one.size),
                            one.copied ? "copied" : "unchanged"});
        }
        show_cut_table(console, std::move(rows));

        const auto copied = std::ranges::count(result.promoted, true, &host::PromotedCase::copied);
        console.line(fmt::format("promoted: {} ({} copied, {} unchanged)",
                                 counted(result.promoted.size(), "output"), copied,
                                 std::ssize(result.promoted) - copied));
    }

    std::string run_;
    std::optional<std::string> environment_;
    host::PromoteRequest request_;
    HostArguments host_;
};

}  // namespace

void add_promote_command(Commands& commands) {
    commands.push_back(std::make_unique<PromoteCommand>());
}

}  // namespace tenon::cli
