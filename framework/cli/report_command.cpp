#include "tenon/cli/amount_option.hpp"
#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/report.hpp"
#include "tenon/workflow/model/quantity.hpp"

namespace tenon::cli {
namespace {

class ReportCommand : public Command {
public:
    ReportCommand() : Command("report", "Write a run as one HTML page that works offline") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, run_help);
        arguments.add("-o,--output", destination_,
                      "The file to write, or a directory for it. Default: beside the run");
        arguments.add("--media-limit", media_limit_,
                      "How much of the images and videos to include. Default: 16M");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        host::ReportOptions options{.destination = std::optional<Path>(destination_)};
        options.media_limit = amount_option("--media-limit", media_limit_, workflow::read_memory)
                                  .value_or(options.media_limit);

        console.present(host::write_report(host_.load(), run_, options), show);
        return exit_done;
    }

private:
    /// The path stands alone on standard output, so that it can be handed to a browser.
    static void show(const Console& console, const host::WrittenReport& written) {
        show_first_faults(console, written.warnings, "warning");
        for (const std::string& part : written.left_out) {
            console.note("left out: " + printable(part));
        }
        console.line(shown_path(written.report));
    }

    std::string run_;
    std::optional<std::string> destination_;
    std::optional<std::string> media_limit_;
    HostArguments host_;
};

}  // namespace

void add_report_command(Commands& commands) {
    commands.push_back(std::make_unique<ReportCommand>());
}

}  // namespace tenon::cli
