#include <fmt/format.h>

#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/listing.hpp"
#include "tenon/host/doctor.hpp"

namespace tenon::cli {
namespace {

std::vector<std::string> health_row(const host::RouteHealth& route) {
    if (!route.application) {
        return {route.route, "-", "ready"};
    }

    const host::ApplicationHealth& application = *route.application;
    return {route.route, application.name, std::string(name_of(application.status)),
            application.version.value_or(""), application.program.value_or(Path()).string()};
}

void show_health(const Console& console, const host::Health& health) {
    Rows rows = {{"route", "application", "status", "version", "program"}};
    for (const host::RouteHealth& route : health.routes) {
        rows.push_back(health_row(route));
    }
    console.table(rows);

    for (const host::RouteHealth& route : health.routes) {
        if (route.application && route.application->problem) {
            console.line(
                fmt::format("\n{}\n  {}", *route.application->problem, route.application->hint));
        }
    }

    console.line();
    if (health.observer_refusal) {
        console.line("Reads cannot be observed: " + *health.observer_refusal);
        console.line("  list the files that a step reads in place under its node's `depends`");
    } else {
        console.line("Reads can be observed.");
    }
    console.show_faults(health.faults);
}

class DoctorCommand : public Command {
public:
    DoctorCommand() : Command("doctor", "Check the plugins and look for their applications") {}

    void declare(Arguments& arguments) override { host_.declare(arguments); }

    int run(Console& console) override {
        const host::Health health = host::examine(host_.load());
        console.present(health, show_health);
        return health.faults.empty() ? exit_done : exit_failed;
    }

private:
    HostArguments host_;
};

}  // namespace

void add_doctor_command(Commands& commands) {
    commands.push_back(std::make_unique<DoctorCommand>());
}

}  // namespace tenon::cli
