#include "tenon/cli/command.hpp"
#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/run_arguments.hpp"

namespace tenon::cli {
namespace {

class RunCommand : public Command {
public:
    RunCommand() : Command("run", "Run a document") {}

    void declare(Arguments& arguments) override {
        run_.declare(arguments);
        host_.declare(arguments);
    }

    int run(Console& console) override {
        const host::RunRequest request = run_.request();
        const host::Host host = host_.load();
        return run_.launching().launch(console, [&](const host::Controls& controls) {
            return host::run(host, request, controls);
        });
    }

    int fault_exit_code() const override { return exit_bad_usage; }

private:
    RunArguments run_;
    HostArguments host_;
};

}  // namespace

void add_run_command(Commands& commands) {
    commands.push_back(std::make_unique<RunCommand>());
}

}  // namespace tenon::cli
