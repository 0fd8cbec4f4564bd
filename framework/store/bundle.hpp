#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tenon/sdk/digest.hpp"
#include "tenon/store/store.hpp"

// A bundle is one schema in several files, which refer to each other by name and travel together.

namespace tenon::store {

struct BundleMember {
    Digest sha256;
    std::uint64_t bytes = 0;
    json::value schema;
};

struct Bundle {
    std::string provider;
    std::string document_version;
    bool authored = false;
    std::string entry_point;  ///< The member that describes a whole document.
    std::map<std::string, BundleMember> members;

    /// The content of `bundle.json`.
    json::object to_json() const;
};

/// Splits a standalone schema into `<provider>.schema.json`, `common.schema.json` and a member for
/// each `x-tenon-category` among its `$defs`. The capture's provenance is not kept.
///
/// `bundle.json` is written last. A file that exists with other content is SCHEMA_SNAPSHOT_EXISTS,
/// and a schema that cannot be split INVALID_SCHEMA_BUNDLE; nothing is written then.
Bundle write_bundle(const Path& directory, const Capture& capture);

/// Checks each member's size and digest, that none is a link, and that every reference resolves
/// within the bundle. Throws INVALID_SCHEMA_BUNDLE.
Bundle read_bundle(const Path& directory);

}  // namespace tenon::store
