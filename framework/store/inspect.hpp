#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::store {

struct VerifiedObject {
    Digest sha256;
    std::uint64_t bytes = 0;
};

struct VerifiedReference {
    std::string path;  ///< From the root.
    Digest sha256;
    std::uint64_t bytes = 0;
};

/// What lies below one root. It never shows that an object is unused: a reference may have been
/// copied elsewhere, or be about to be written.
struct Inspection {
    Path root;
    std::vector<VerifiedObject> objects;
    std::vector<VerifiedReference> references;
    std::vector<Fault> faults;          ///< Each `path` is from the root.
    std::vector<Path> protected_paths;  ///< The stores that must not be cleaned up.

    /// `{root, objects, references, faults, protectedPaths, usageComplete}`.
    json::object to_json() const;
};

/// Verifies the root's store, its index and every reference below it. It writes nothing and takes
/// no lock. Throws only if the root is not a directory (INVALID_SCHEMA_SNAPSHOT) or a directory
/// below it cannot be listed (SCHEMA_STORAGE_ERROR).
Inspection inspect(const Path& root);

/// Replaces the index with one made from the objects and the references below the root, and
/// returns it. If any of those is damaged or missing, or a link could hide one, it changes nothing
/// and throws those faults.
json::object rebuild_index(const Path& root);

}  // namespace tenon::store
