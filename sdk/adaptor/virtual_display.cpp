#include "tenon/sdk/adaptor/virtual_display.hpp"

namespace tenon {

Command with_virtual_display(Command command) {
    // A server that resets when its last client leaves may turn the next one away.
    const std::vector<std::string> wrapper = {"xvfb-run", "--auto-servernum",
                                              "--server-args=-screen 0 1280x1024x24 -noreset"};

    command.argv.insert(command.argv.begin(), wrapper.begin(), wrapper.end());
    for (std::size_t& index : command.program_arguments) {
        index += wrapper.size();
    }
    command.program_arguments.insert(command.program_arguments.begin(), 0);
    return command;
}

}  // namespace tenon
