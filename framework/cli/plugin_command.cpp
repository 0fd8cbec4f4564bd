#include <algorithm>

#include <fmt/format.h>

#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/interruption.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/plugin_check.hpp"
#include "tenon/host/plugin_project.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

class PluginNewCommand : public Command {
public:
    PluginNewCommand() : Command("plugin new", "Write a working plugin to start from") {}

    void declare(Arguments& arguments) override {
        arguments.add("NAME", name_, "The plugin's name. Its route is NAME/1");
        arguments.add("DIR", directory_, "A new or empty directory");
    }

    int run(Console& console) override {
        console.present(host::make_plugin_project(host::Host(), name_, directory_), show);
        return exit_done;
    }

private:
    static void show(const Console& console, const host::PluginProject& project) {
        console.line(
            fmt::format("wrote the route {} in {}. There, to build it, and to run and "
                        "verify its example:\n",
                        project.route, project.directory.string()));
        console.line("  cmake -S . -B build");
        console.line("  cmake --build build");
        console.line("  ctest --test-dir build --output-on-failure");
    }

    std::string name_;
    std::string directory_;
};

class PluginCheckCommand : public Command {
public:
    PluginCheckCommand() : Command("plugin check", "Hold a plugin to the conformance checks") {}

    void declare(Arguments& arguments) override {
        arguments.add("LIBRARY", library_, "The plugin's shared library");
        arguments.add("--route", options_.routes, "Only this route of it");
        arguments.add("--keep", keep_, "Leave the examples and their runs in this new directory");
        arguments.add_count("--timeout", timeout_, "Seconds that one example may take");
        host_.declare(arguments);
    }

    int run(Console& console) override {
        host_.search_first(library_);
        const host::Host host = host_.load();

        const Interruption interruption;
        options_.keep = keep_;
        options_.timeout = std::chrono::seconds(timeout_);
        options_.cancellation = interruption.cancellation();

        const host::PluginReport report = host::check_plugin(host, library_, options_);
        console.present(report, show);
        return report.conforms ? exit_done : exit_failed;
    }

private:
    static void show(const Console& console, const host::PluginReport& report) {
        Rows rows = {{"route", "check", "outcome", "note"}};
        for (const host::ConformanceCheck& check : report.checks) {
            // The faults follow in full.
            const bool has_failed = check.outcome == host::CheckOutcome::failed;
            rows.push_back({check.route.empty() ? "-" : check.route, check.name,
                            std::string(name_of(check.outcome)), has_failed ? "" : check.message});
        }
        console.table(rows);
        show_first_faults(console, report.faults);

        const auto failures = static_cast<std::size_t>(std::ranges::count(
            report.checks, host::CheckOutcome::failed, &host::ConformanceCheck::outcome));
        const std::string plugin = shown_path(report.plugin);
        console.line(report.conforms ? "conforms: " + plugin
                                     : fmt::format("does not conform: {} ({} failed)", plugin,
                                                   counted(failures, "check")));
    }

    std::string library_;
    std::optional<std::string> keep_;
    host::PluginCheckOptions options_;
    int timeout_ = static_cast<int>(options_.timeout.count());
    HostArguments host_;
};

}  // namespace

void add_plugin_command(Commands& commands) {
    commands.push_back(std::make_unique<PluginNewCommand>());
    commands.push_back(std::make_unique<PluginCheckCommand>());
}

}  // namespace tenon::cli
