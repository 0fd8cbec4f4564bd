#include "tenon/store/writer.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/file_lock.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/index.hpp"
#include "tenon/store/keywords.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/object.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {
namespace {

using namespace std::chrono_literals;

constexpr auto longest_wait = 10s;

/// `flock` has no timeout, so a writer that finds the lock taken asks again.
void wait_for_lock(const File& file) {
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;

    for (auto pause = 1ms; !try_lock(file, LockKind::exclusive);
         pause = std::min(2 * pause, 16ms)) {
        if (std::chrono::steady_clock::now() >= deadline) {
            throw Error(fault_at(file.path(), "another writer has held this lock for ten seconds",
                                 "try again when it has finished; the lock ends with its process",
                                 storage_busy));
        }
        std::this_thread::sleep_for(pause);
    }
}

File lock_store(const Path& root) {
    if (!exists_as(root / store_name, FileType::directory)) {
        make_durable_directories(root / store_name);
    }

    const Path path = root / lock_path;
    refuse_other_than(path, FileType::file);
    File file = File::append(path);
    wait_for_lock(file);
    return file;
}

bool has_objects(const Path& root) {
    return std::ranges::any_of(list_directory(root / store_name), [](const DirectoryEntry& entry) {
        return object_named(entry.name).has_value();
    });
}

/// A new store gets its index first: an object without one would need a repair after a crash.
Index start_index(const Path& root) {
    if (has_objects(root)) {
        throw Error(missing_index_fault(root));
    }

    // The writer that made the store's directory may have been killed before syncing its name.
    sync_directory(root);

    Index index;
    index.save(root);
    return index;
}

/// What cannot be read back must not be written. The index nests provenance deepest.
void check_reads_back(const Reference& reference) {
    const std::string text = reference.text();
    require_size_within(text.size(), largest_snapshot, "the reference");

    Index index;
    index.add(Reference::parse(text));
    parse_stored(index.text());
}

}  // namespace

Reference reference_to(std::string_view bytes, const Capture& capture) {
    return {.provider = capture.provider,
            .document_version = capture.document_version,
            .authored = capture.authored,
            .sha256 = Digest::of(bytes),
            .bytes = bytes.size(),
            .provenance = capture.provenance};
}

CheckedCapture CheckedCapture::of(const Capture& capture) {
    return checking({}, [&] {
        std::string bytes = canonical_json(capture.schema);
        require_size_within(bytes.size(), largest_stored_file, "the schema");

        Reference reference = reference_to(bytes, capture);
        check_reads_back(reference);
        require_same_version(check_shared_object(bytes), capture.document_version);
        return CheckedCapture{.reference = std::move(reference), .bytes = std::move(bytes)};
    });
}

Writer::Writer(Path root) : root_(std::move(root)), lock_(lock_store(root_)) {}

void Writer::add(std::span<const CheckedCapture> captures) const {
    std::optional<Index> loaded = Index::load(root_);
    Index index = loaded ? std::move(*loaded) : start_index(root_);

    bool index_grew = false;
    for (const CheckedCapture& capture : captures) {
        refuse_conflict(root_ / object_path(capture.reference.sha256), capture.bytes);
        index_grew = index_grew || !index.records(capture.reference);
        checking(root_ / index_path, [&] { index.add(capture.reference); });
    }

    // Objects go first, so that the index never names one that power loss could take away.
    for (const CheckedCapture& capture : captures) {
        publish_once(root_ / object_path(capture.reference.sha256), capture.bytes);
    }
    if (index_grew) {
        index.save(root_);
    }
}

}  // namespace tenon::store
