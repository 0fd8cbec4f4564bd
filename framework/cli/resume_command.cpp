#include "tenon/cli/command.hpp"
#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/run_arguments.hpp"

namespace tenon::cli {
namespace {

class ResumeCommand : public Command {
public:
    ResumeCommand() : Command("resume", "Continue an interrupted run in its own directory") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", run_, "A directory named run.tmp-<id>");
        allowance_.declare(arguments);
        launch_.declare(arguments);
        host_.declare(arguments);
    }

    int run(Console& console) override {
        const host::Allowance allowance = launch_.added_to(allowance_.allowance());
        const host::Host host = host_.load();
        return launch_.launch(console, [&](const host::Controls& controls) {
            return host::resume(host, run_, allowance, controls);
        });
    }

    int fault_exit_code() const override { return exit_bad_usage; }

private:
    std::string run_;
    AllowanceArguments allowance_;
    LaunchArguments launch_;
    HostArguments host_;
};

}  // namespace

void add_resume_command(Commands& commands) {
    commands.push_back(std::make_unique<ResumeCommand>());
}

}  // namespace tenon::cli
