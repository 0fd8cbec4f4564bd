#include "tenon/sdk/adaptor/virtual_display.hpp"

#include "embedded.hpp"

namespace tenon {

Command with_virtual_display(Command command) {
    const std::vector<std::string> wrapper = {
        "bash", "-c", std::string(embedded::virtual_display_bash), "bash", "xvfb-run"};

    command.argv.insert(command.argv.begin(), wrapper.begin(), wrapper.end());
    for (std::size_t& index : command.program_arguments) {
        index += wrapper.size();
    }
    command.program_arguments.insert(command.program_arguments.begin(), {0, wrapper.size() - 1});
    return command;
}

}  // namespace tenon
