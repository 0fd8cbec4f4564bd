#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/sdk/path.hpp"

namespace tenon::host {

/// The places that only Tenon writes to: runs, exports, caches, schema stores, and an output root's
/// own state. It remembers what it has looked at, so keep one for a single task.
class ReservedPlaces {
public:
    /// A cache outside an output root is known only by its entries, unless it is named here.
    explicit ReservedPlaces(std::optional<Path> cache = {}) : cache_(std::move(cache)) {}

    /// Throws RESERVED_DESTINATION if the path is such a place or lies in one. It is absolute, with
    /// no link before its last part, and need not exist.
    void require_outside(const Path& path);

private:
    const std::string& reservation_of_directory(const Path& directory);
    std::string reservation_of(const Path& path);

    std::optional<Path> cache_;
    std::map<std::string, std::string> directories_;
};

/// As `resolved_path`, which alone leaves the link in "absent/../link".
Path resolved_destination(const Path& path);

/// The same refusal for one path that the user gave.
void require_unreserved(const Path& path);

}  // namespace tenon::host
