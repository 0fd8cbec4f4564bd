#include "tenon/store/reader.hpp"

#include "tenon/store/faults.hpp"
#include "tenon/store/keywords.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/object.hpp"
#include "tenon/store/root.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {
namespace {

Snapshot parse_snapshot(const Path& path) {
    const json::value tree = parse_stored(read_stored(path, largest_snapshot));
    if (is_manifest(tree)) {
        return {.reference = parse_manifest(tree), .is_manifest = true};
    }
    return {.reference = Reference::from_tree(tree)};
}

}  // namespace

Snapshot Reader::read(const Path& path) {
    return reporting_io_as(invalid_snapshot, [&] {
        const Path directory = path.has_parent_path() ? path.parent_path() : Path(".");

        Snapshot snapshot = checking(path, [&] { return parse_snapshot(path); });
        const Reference& reference = snapshot.reference;
        snapshot.root = root_above(directory, reference.depth());

        const Object& object = object_of(snapshot);
        if (object.fault) {
            throw Error(*object.fault);
        }
        checking(path, [&] {
            require_same_version(object.document_version, reference.document_version);
        });

        // One directory may hold named manifests of many versions.
        if (!snapshot.is_manifest || path.filename() == reference_name) {
            check_document_in(directory, reference);
        }
        snapshot.bytes = object.bytes;
        return snapshot;
    });
}

Reader::Object Reader::verify_object(const Snapshot& snapshot) {
    const Reference& reference = snapshot.reference;
    const Path path = snapshot.root / object_path(reference.sha256);

    const auto verify = [&]() -> Object {
        if (!exists_as(path.parent_path(), FileType::directory)) {
            refuse("the file is missing, and so is its store",
                   "a run needs the schemas directory of its output root: copy that too, or copy "
                   "the run with 'tenon export'");
        }

        std::string bytes = read_recorded(path, reference.bytes, reference.sha256);
        std::string version =
            snapshot.is_manifest ? check_exact_object(bytes) : check_shared_object(bytes);
        return {.bytes = std::make_shared<const std::string>(std::move(bytes)),
                .document_version = std::move(version)};
    };

    try {
        return checking(path, verify, restore_hint);
    } catch (const Error& error) {
        return {.fault = error.fault()};
    }
}

const Reader::Object& Reader::object_of(const Snapshot& snapshot) {
    const Path path = snapshot.root / object_path(snapshot.reference.sha256);
    const ObjectKey key{path.string(), snapshot.reference.bytes, snapshot.is_manifest};

    // Held while verifying, because the other threads mostly want this same object.
    const std::scoped_lock guard(mutex_);
    auto known = objects_.find(key);
    if (known == objects_.end()) {
        known = objects_.emplace(key, verify_object(snapshot)).first;
    }
    return known->second;
}

}  // namespace tenon::store
