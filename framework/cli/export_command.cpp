#include <fmt/format.h>

#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/export.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

class ExportCommand : public Command {
public:
    ExportCommand() : Command("export", "Make a portable copy of a run, with its schemas") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, "A run, or any directory that holds schema references");
        arguments.add("DEST", destination_, "A directory, or a .zip file, that does not exist yet");
        arguments.add_flag("--ro-crate", options_.ro_crate, "Add RO-Crate metadata to the copy");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        const auto [summary, warnings] =
            host::export_run(host_.load(), run_, destination_, options_);

        show_first_faults(console, warnings, "warning");
        if (console.wants_json()) {
            console.reply(summary.to_json());
        } else {
            console.line(fmt::format("exported: {} ({}, {})", shown_path(summary.destination),
                                     size_text(summary.bytes), counted(summary.schemas, "schema")));
        }
        return exit_done;
    }

private:
    std::string run_;
    std::string destination_;
    host::ExportOptions options_;
    HostArguments host_;
};

}  // namespace

void add_export_command(Commands& commands) {
    commands.push_back(std::make_unique<ExportCommand>());
}

}  // namespace tenon::cli
