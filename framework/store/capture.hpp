#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tenon/store/store.hpp"

// Explicit captures. Each makes its directory if need be, and is durable once it returns. Capturing
// the same again succeeds; nothing that exists is replaced (SCHEMA_SNAPSHOT_EXISTS). The other
// faults are those of `share`.

namespace tenon::store {

struct Captured {
    Path path;  ///< Of the reference or the manifest. Absolute, as the root is.
    Path root;
    Reference reference;
};

/// Shares the schema and writes `<directory>/schema.snapshot.json`. A root that is given must be
/// the directory or an ancestor of it; otherwise `find_root` chooses.
Captured capture(const Path& directory, const Capture& capture,
                 const std::optional<Path>& root = std::nullopt);

/// A schema to keep byte for byte, white space and external references included.
struct ExactCapture {
    std::string name;
    std::string provider;
    std::string document_version;
    bool authored = false;
    std::string bytes;
};

/// Writes the version 1 manifest `<directory>/<name>.snapshot.json`, and the bytes in `schemas/`
/// beside it. It takes no lock and keeps no index.
Captured capture_exact(const Path& directory, const ExactCapture& capture);

}  // namespace tenon::store
