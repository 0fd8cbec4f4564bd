#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tenon/registry/route.hpp"

namespace tenon::registry {

/// What the host must know of a step before it can key it, from "plan" and "sources".
struct Inspection {
    std::vector<Fault> faults;  ///< If there are any, the rest is empty.

    std::vector<DeclaredOutput> outputs;
    bool has_values = false;

    std::vector<std::string> required_programs;  ///< The commands cannot start without these.
    std::vector<std::string> possible_programs;  ///< Words that may name programs.
    std::optional<std::string> search_path;      ///< PATH, if the plan sets it.

    FoundSources found;
};

BOOST_DESCRIBE_STRUCT(Inspection, (),
                      (faults, outputs, has_values, required_programs, possible_programs,
                       search_path, found))

/// Calls into plugins. Their code runs in other processes, so one that crashes or hangs costs a
/// fault and no more. Safe to use from many threads.
class RouteCaller {
public:
    virtual ~RouteCaller() = default;

    /// Throws if the library cannot be loaded, with its path and the cause.
    virtual PluginDescription describe(const Path& library) = 0;

    /// One inspection for each request. A call costs a round trip, so pass some hundreds at once.
    /// A request that was answered before is answered from memory, and equal answers are shared.
    virtual std::vector<std::shared_ptr<const Inspection>> inspect(
        const Route& route, std::span<const SourcesRequest> requests) = 0;
};

}  // namespace tenon::registry
