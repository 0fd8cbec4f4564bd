#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <boost/describe/enum.hpp>

#include "tenon/host/host.hpp"
#include "tenon/host/request.hpp"

namespace tenon::host {

struct PluginCheckOptions {
    std::vector<std::string> routes;  ///< All that the library declares, if empty.

    /// A new or empty directory in which the examples and their runs are left.
    std::optional<Path> keep;

    std::chrono::seconds timeout{600};  ///< For the run of one example.
    const Cancellation* cancellation = nullptr;
};

/// A check is skipped only because an earlier one has failed.
BOOST_DEFINE_ENUM_CLASS(CheckOutcome, passed, failed, skipped)

struct ConformanceCheck {
    std::string route;  ///< Empty for a check of the whole library.
    std::string name;
    CheckOutcome outcome = CheckOutcome::skipped;
    std::string message;  ///< The cause, or for one that passed, what could be better.
};

BOOST_DESCRIBE_STRUCT(ConformanceCheck, (), (route, name, outcome, message))

struct PluginReport {
    Path plugin;
    bool conforms = false;  ///< There are no faults.
    std::vector<ConformanceCheck> checks;
    std::map<std::string, Path> runs;  ///< By route, if they are kept.
    std::vector<Fault> faults;
};

BOOST_DESCRIBE_STRUCT(PluginReport, (), (plugin, conforms, checks, runs, faults))

/// Holds a plugin to all that the host relies on; docs/plugins.md lists the checks. It runs each
/// route's example once, and so needs the applications. The library must be the first place in
/// which `host` looks.
///
/// Throws BAD_USAGE, UNKNOWN_ROUTE and CANCELLED. Whatever is wrong with the plugin is in the
/// result.
PluginReport check_plugin(const Host& host, const Path& library,
                          const PluginCheckOptions& options = {});

}  // namespace tenon::host
