#include "tenon/sdk/adaptor/wrapped_command.hpp"

#include "embedded.hpp"

namespace tenon {
namespace {

/// `programs` are the places in `wrapper` that name a program.
Command wrapped_in(const std::vector<std::string>& wrapper,
                   const std::vector<std::size_t>& programs, Command command) {
    command.argv.insert(command.argv.begin(), wrapper.begin(), wrapper.end());

    std::vector<std::size_t>& places = command.program_arguments;
    for (std::size_t& place : places) {
        place += wrapper.size();
    }
    places.insert(places.begin(), programs.begin(), programs.end());
    return command;
}

}  // namespace

Command with_virtual_display(Command command) {
    const std::string script(embedded::virtual_display_bash);
    return wrapped_in({"bash", "-c", script, "bash", "xvfb-run"}, {0, 4}, std::move(command));
}

Command with_own_python(Command command) {
    const std::string script = R"(PATH=${0%/*}:$PATH exec "$0" "$@")";
    return wrapped_in({"sh", "-c", script}, {0}, std::move(command));
}

}  // namespace tenon
