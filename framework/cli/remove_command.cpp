#include "tenon/cli/command.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/host/housekeeping.hpp"

namespace tenon::cli {

struct RemoveReply {
    std::vector<Path> removed;
};

BOOST_DESCRIBE_STRUCT(RemoveReply, (), (removed))

namespace {

void show_removed(const Console& console, const RemoveReply& reply) {
    for (const Path& run : reply.removed) {
        console.line("removed " + shown_path(run));
    }
}

class RemoveCommand : public Command {
public:
    RemoveCommand() : Command("remove", "Delete runs") {}

    void declare(Arguments& arguments) override {
        arguments.add("RUN", runs_, "The directories of runs that are not running");
    }

    int run(Console& console) override {
        console.present(RemoveReply{host::remove_runs({runs_.begin(), runs_.end()})}, show_removed);
        return exit_done;
    }

private:
    std::vector<std::string> runs_;
};

}  // namespace

void add_remove_command(Commands& commands) {
    commands.push_back(std::make_unique<RemoveCommand>());
}

}  // namespace tenon::cli
