#pragma once

#include <optional>
#include <string>
#include <vector>

#include <boost/describe/enum.hpp>

#include "tenon/host/host.hpp"

namespace tenon::host {

/// `silent` is a program that tells no version although its route says how to ask. It may be
/// broken, or an interpreter that lacks the application's module.
BOOST_DEFINE_ENUM_CLASS(ApplicationStatus, found, silent, missing)

struct ApplicationHealth {
    std::string name;
    ApplicationStatus status = ApplicationStatus::missing;
    std::optional<Path> program;
    std::optional<std::string> version;
    std::string package;
    std::optional<std::string> problem;  ///< Why its status is not `found`.
    std::string hint;                    ///< How to install it or point to another copy.
};

BOOST_DESCRIBE_STRUCT(ApplicationHealth, (),
                      (name, status, program, version, package, problem, hint))

struct RouteHealth {
    std::string route;
    std::string provider;
    Path plugin;
    std::string plugin_version;
    std::optional<ApplicationHealth> application;  ///< Absent if the route needs none.
};

BOOST_DESCRIBE_STRUCT(RouteHealth, (), (route, provider, plugin, plugin_version, application))

struct Health {
    std::vector<RouteHealth> routes;
    bool observes_reads = false;
    std::optional<std::string> observer_refusal;  ///< Why reads cannot be observed.
    std::vector<Fault> faults;                    ///< Of the plugins and routes that are unusable.
};

BOOST_DESCRIBE_STRUCT(Health, (), (routes, observes_reads, observer_refusal, faults))

/// Looks for each route's application and asks it for its version, several at a time. Remembered
/// versions are not trusted, since an application can break while its program stays the same.
Health examine(const Host& host);

}  // namespace tenon::host
