#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/sdk/path.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::store {

/// A schema to share, and the circumstances in which it was seen.
struct Capture {
    std::string provider;
    std::string document_version;
    bool authored = false;
    json::value schema;
    json::object provenance;
};

/// The reference that sharing would give, with root ".". Touches no disk.
Reference reference_for(const Capture& capture);

/// Makes the objects and their observations durable in `<root>/schemas`, under one taking of the
/// lock, and writes no reference. Returns a reference for each, with root ".". If the store
/// has them all already, it only verifies them: no lock, no write and no sync.
/// Throws INVALID_SCHEMA_SNAPSHOT, SCHEMA_SNAPSHOT_EXISTS, SCHEMA_STORAGE_BUSY or
/// SCHEMA_STORAGE_ERROR. A failure may leave whole objects that nothing refers to.
std::vector<Reference> share(const Path& root, const std::vector<Capture>& captures);

struct VerifiedSchema {
    std::string bytes;
    std::optional<Reference> reference;  ///< Absent for a version 1 manifest.
};

/// Reads a reference or a version 1 manifest and checks all of it. Takes no lock and ignores the
/// index. Throws INVALID_SCHEMA_SNAPSHOT. For many references, use a `Reader`.
VerifiedSchema read(const Path& snapshot);

}  // namespace tenon::store
