#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "tenon/cache/surroundings.hpp"
#include "tenon/runtime/messages.hpp"

namespace tenon::runtime {

/// What a step did with one path outside its directory, and what was there when it first did.
struct Sighting {
    FileStatus status;
    std::optional<std::string> unreadable;  ///< The answer about a path that cannot be examined.

    bool read = false;
    bool probed = false;
    bool executed = false;
    bool folded = false;  ///< It was a failed try in a search of PATH, which stands for it.

    /// The step read something else than it first found there.
    bool changed = false;

    /// The step found it missing, then made it, read or listed it, and left it behind.
    bool left_behind = false;

    /// The answer about a file that was too fresh for its identity to show a further change.
    std::optional<std::string> early_answer;

    std::optional<std::string> listing;
    std::optional<std::string> link;
};

/// By absolute path.
using Sightings = std::map<std::string, Sighting, std::less<>>;

/// Why a result is not cached.
std::string changed_while_running(std::string_view subject);

/// Turns what a step was seen to do into the facts that its result rests on. `bytecode` has the
/// path of each compiled file that it looked for.
ObservedReads to_observed_reads(Sightings sightings, const std::set<std::string>& bytecode,
                                const AttemptJob& job, const cache::Surroundings& surroundings);

}  // namespace tenon::runtime
