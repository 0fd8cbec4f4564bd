#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/path.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::store {

/// A reference or a version 1 manifest that has passed every check, with its schema.
struct Snapshot {
    Reference reference;
    bool is_manifest = false;
    Path root;  ///< Absolute, with links resolved.

    /// One reader gives the same pointer for the same object.
    std::shared_ptr<const std::string> bytes;
};

/// Reads many references and verifies each object only once, so it does not see a later change to
/// an object: keep one for a single task. Any number of threads may share it.
class Reader {
public:
    /// Takes no lock and ignores the index. Throws INVALID_SCHEMA_SNAPSHOT, whose `path` is the
    /// file at fault: the reference, the object or the `authored.json` beside the reference.
    Snapshot read(const Path& path);

private:
    struct Object {
        std::shared_ptr<const std::string> bytes;
        std::string document_version;
        std::optional<Fault> fault;
    };

    /// Its path, its expected size, and whether a manifest names it.
    using ObjectKey = std::tuple<std::string, std::uint64_t, bool>;

    static Object verify_object(const Snapshot& snapshot);
    const Object& object_of(const Snapshot& snapshot);

    std::mutex mutex_;
    std::map<ObjectKey, Object> objects_;
};

/// What to do about a damaged or missing object.
constexpr std::string_view restore_hint =
    "restore the file from a verified backup; it is never regenerated";

}  // namespace tenon::store
