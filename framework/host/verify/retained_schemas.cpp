#include "tenon/host/verify/retained_schemas.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/host/verify/findings.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/index.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/run_layout.hpp"

namespace tenon::host {
namespace {

/// Either an index or an object will do, so that whichever is missing can be named.
bool has_own_store(const Path& run) {
    const Path own = run / store::store_name;
    if (!status_of(own, Links::refuse).is_directory()) {
        return false;
    }
    return std::ranges::any_of(list_directory(own), [&](const DirectoryEntry& entry) {
        return store::object_named(entry.name) || own / entry.name == run / store::index_path;
    });
}

[[noreturn]] void refuse_reference(const SealedFolder& folder, std::string_view problem,
                                   std::string hint = {}) {
    throw Error(file_fault(std::string(store::invalid_snapshot),
                           folder.run_path(store::reference_name), problem, std::move(hint)));
}

void require_sealed_reference(const SealedFolder& folder, const store::Reference& reference,
                              bool has_sealed_digest, std::string_view root) {
    if (!has_sealed_digest) {
        refuse_reference(folder, "has changed: it is not the reference that was sealed");
    }
    if (reference.root != root) {
        refuse_reference(
            folder, fmt::format("has changed: its root is '{}', not '{}'", reference.root, root),
            "a run uses the 'schemas' directory beside it, and an export the one inside it");
    }
}

void require_accepted(const SealedFolder& folder, const registry::Schema& schema,
                      const json::value& document) {
    const std::vector<registry::Violation> violations = schema.validate(document);
    if (!violations.empty()) {
        const registry::Violation& first = violations.front();
        throw Error(file_fault(
            "SCHEMA_REJECTS_DOCUMENT", folder.run_path(store::authored_name),
            fmt::format("breaks its retained schema at '{}': {}", first.pointer, first.message)));
    }
}

}  // namespace

RetainedSchemas::RetainedSchemas(const Path& run) : is_export_(has_own_store(run)) {}

void RetainedSchemas::check_run(SealedFolder& top, const std::optional<Digest>& sealed) {
    const auto document = top.read<json::value>(evidence::run_file::authored);
    if (sealed) {
        const char* root =
            is_export_ ? evidence::exported_run_reference_root : evidence::run_reference_root;
        require_accepted(top, require_reference(top, *sealed, root).schema, document);
    }
}

void RetainedSchemas::check_case(SealedFolder& folder, const std::optional<Digest>& sealed,
                                 const json::value& parameters) {
    if (sealed) {
        const char* root =
            is_export_ ? evidence::exported_node_reference_root : evidence::node_reference_root;
        require_accepted(folder, require_reference(folder, *sealed, root).schema, parameters);
    }
}

void RetainedSchemas::check_exported_store(SealedFolder& top) const {
    store::Index index;
    for (const auto& [text, verified] : by_text_) {
        top.require(store::object_path(verified.reference.sha256));
        index.add(verified.reference);
    }

    if (top.require(store::index_path).sha256 != Digest::of(index.text())) {
        throw Error(file_fault(std::string(store::invalid_snapshot), std::string(store::index_path),
                               "has changed: it is not the index of this export's references",
                               std::string(store::rebuild_hint)));
    }

    // Rebuilding the index leaves its lock, which is empty.
    if (top.has_file(store::lock_path)) {
        top.require_digest(store::lock_path, Digest::of(""), "an export");
    }
}

const RetainedSchemas::Verified& RetainedSchemas::require_reference(SealedFolder& folder,
                                                                    const Digest& sealed,
                                                                    std::string_view root) {
    const Digest text = folder.require(store::reference_name).sha256;

    // Held while verifying, because the other threads mostly want this same reference.
    const std::lock_guard guard(mutex_);
    auto known = by_text_.find(text);
    if (known == by_text_.end()) {
        known = by_text_.emplace(text, verify_reference(folder, sealed, root)).first;
    }

    const Verified& verified = known->second;
    require_sealed_reference(folder, verified.reference, verified.sealed == sealed, root);
    return verified;
}

RetainedSchemas::Verified RetainedSchemas::verify_reference(SealedFolder& folder,
                                                            const Digest& sealed,
                                                            std::string_view root) {
    const std::string& text = *folder.require(store::reference_name).text;
    const std::string path = folder.run_path(store::reference_name);

    // The root is settled before it is used, so that a reference cannot lead elsewhere.
    store::Reference reference =
        store::checking(path, [&] { return store::Reference::parse(text); });
    require_sealed_reference(folder, reference, reference.digest_without_root() == sealed, root);
    if (reference.text() != text) {
        refuse_reference(folder, "has changed: it is not in the canonical form");
    }

    const store::Snapshot snapshot = reader_.read(folder.directory() / store::reference_name);
    registry::Schema schema = store::checking(
        path, [&] { return registry::Schema::compile(parse_json(*snapshot.bytes)); });
    return {std::move(reference), sealed, std::move(schema)};
}

}  // namespace tenon::host
