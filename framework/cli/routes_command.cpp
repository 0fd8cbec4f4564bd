#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/host/route_report.hpp"

namespace tenon::cli {
namespace {

void show_routes(const Console& console, const host::RouteList& list) {
    Rows rows = {{"route", "does", "plugin"}};
    for (const host::RouteInfo& info : list.routes) {
        rows.push_back({info.route, info.summary, info.plugin.string()});
        for (const Path& hidden : info.hides) {
            rows.push_back({"", "", "hides " + hidden.string()});
        }
    }

    console.table(rows);
    console.show_faults(list.faults, "warning");
}

class RoutesCommand : public Command {
public:
    RoutesCommand() : Command("routes", "List the routes that the plugins offer") {}

    void declare(Arguments& arguments) override { host_.declare(arguments); }

    int run(Console& console) override {
        console.present(host::list_routes(host_.load()), show_routes);
        return exit_done;
    }

private:
    HostArguments host_;
};

}  // namespace

void add_routes_command(Commands& commands) {
    commands.push_back(std::make_unique<RoutesCommand>());
}

}  // namespace tenon::cli
