#include "tenon/store/store.hpp"

#include <algorithm>

#include "tenon/store/faults.hpp"
#include "tenon/store/index.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/reader.hpp"
#include "tenon/store/stored_file.hpp"
#include "tenon/store/writer.hpp"

namespace tenon::store {
namespace {

/// Needs no lock and no sync: an object is durable before the index names it, and never changes.
bool are_all_shared(const Path& root, const std::vector<CheckedCapture>& captures) {
    const std::optional<Index> index = Index::load(root);

    return std::ranges::all_of(captures, [&](const CheckedCapture& capture) {
        return index && index->records(capture.reference) &&
               is_published(root / object_path(capture.reference.sha256), capture.bytes);
    });
}

}  // namespace

Reference reference_for(const Capture& capture) {
    return checking({}, [&] { return reference_to(canonical_json(capture.schema), capture); });
}

std::vector<Reference> share(const Path& root, const std::vector<Capture>& captures) {
    std::vector<CheckedCapture> checked;
    std::vector<Reference> references;
    checked.reserve(captures.size());
    references.reserve(captures.size());
    for (const Capture& capture : captures) {
        checked.push_back(CheckedCapture::of(capture));
        references.push_back(checked.back().reference);
    }

    reporting_io_as(storage_error, [&] {
        if (!are_all_shared(root, checked)) {
            Writer(resolved_path(root)).add(checked);
        }
    });
    return references;
}

VerifiedSchema read(const Path& snapshot) {
    Snapshot verified = Reader().read(snapshot);

    VerifiedSchema schema{.bytes = *verified.bytes};
    if (!verified.is_manifest) {
        schema.reference = std::move(verified.reference);
    }
    return schema;
}

}  // namespace tenon::store
