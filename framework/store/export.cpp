#include "tenon/store/export.hpp"

#include <algorithm>
#include <set>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/export_claim.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/keywords.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/stored_file.hpp"
#include "tenon/store/survey.hpp"
#include "tenon/store/tree_copy.hpp"

namespace tenon::store {
namespace {

/// A link counts as something that exists, even if it leads nowhere.
Path new_directory_outside(const Path& source, Path destination) {
    destination.remove_trailing_separator();
    if (status_of(destination, Links::refuse).exists() &&
        !ExportClaim::is_marked(destination, source)) {
        throw destination_exists(destination);
    }

    Path resolved = resolved_path(destination);
    if (is_within(resolved.string(), source.string())) {
        throw destination_in_source(destination);
    }
    return resolved;
}

void refuse_what_cannot_be_copied(const Path& source, const std::vector<ScannedEntry>& entries) {
    for (const ScannedEntry& entry : entries) {
        if (entry.path == incomplete_marker_name) {
            throw Error(fault_at(source, "this is an export that did not finish",
                                 "export its source again"));
        }
        if (entry.type == FileType::link) {
            throw Error(fault_at(source / entry.path, "this is a link, which is not portable",
                                 "put what it points to in its place"));
        }
        if (entry.type == FileType::other) {
            throw Error(fault_at(source / entry.path, "this is not a regular file"));
        }
    }
}

/// A shared object is known to be standalone; what a version 1 manifest names may not be.
void refuse_external_references(const Survey& survey) {
    std::set<Digest> checked;
    for (const auto& named : survey.snapshots()) {
        const Snapshot& snapshot = named.second;
        if (snapshot.is_manifest && checked.insert(snapshot.reference.sha256).second) {
            checking(survey.root() / named.first,
                     [&] { require_standalone(parse_stored(*snapshot.bytes)); });
        }
    }
}

bool needs_store(const Survey& survey) {
    return std::ranges::any_of(survey.snapshots(),
                               [](const auto& named) { return !named.second.is_manifest; });
}

void check_source(Survey& survey, const std::vector<ScannedEntry>& entries) {
    refuse_what_cannot_be_copied(survey.root(), entries);
    survey.check_snapshots(entries);
    refuse_external_references(survey);

    // A store that the source has itself becomes the start of the copy's.
    if (needs_store(survey)) {
        survey.load_index();
        survey.check_objects();
        survey.check_index();
    }
    survey.throw_faults();
}

ExportClaim claim_destination(const ExportListing& listing, const std::string& added_file) {
    const ExportSummary& summary = listing.summary;

    // Filled only if there is an abandoned copy to look at.
    std::set<std::string_view> copied;
    const auto is_own = [&](std::string_view name) {
        if (copied.empty()) {
            for (const ExportEntry& entry : listing.entries) {
                copied.insert(entry.path);
            }
        }

        const Path path = std::string(name);
        const bool is_object =
            path.parent_path() == store_name && object_named(path.filename().string());
        return copied.contains(name) || is_object || name == store_name || name == index_path ||
               name == added_file;
    };

    std::optional<ExportClaim> claim = ExportClaim::of(summary.destination, summary.source, is_own);
    if (!claim) {
        throw destination_exists(summary.destination);
    }
    return std::move(*claim);
}

/// The metadata with the directory that it was made in, or nothing if it is to stay as it is.
std::optional<std::string> with_recorded_directory(const Path& metadata) {
    constexpr std::string_view key = "recordedDirectory";

    json::object fields = read_if_map(metadata);
    if (!has_text(fields, "version", "schemaxis.artifact-metadata/1") || fields.contains(key)) {
        return std::nullopt;
    }

    const std::string directory = metadata.parent_path().string();
    if (find_invalid_utf8(directory) != std::string_view::npos) {
        throw Error(fault_at(metadata, "its directory cannot be recorded, as it is not UTF-8"));
    }
    fields[key] = directory;
    return canonical_json(std::move(fields));
}

/// The copy's bytes for a file that is not copied as it is.
std::optional<std::string> rewritten(const Survey& survey, const ScannedEntry& entry) {
    if (entry.role == Role::publication_metadata) {
        return with_recorded_directory(survey.root() / entry.path);
    }
    if (entry.role != Role::snapshot || survey.snapshots().at(entry.path).is_manifest) {
        return std::nullopt;
    }

    Reference reference = survey.snapshots().at(entry.path).reference;
    reference.set_depth(static_cast<std::size_t>(std::ranges::count(entry.path, '/')));
    return reference.text();
}

bool is_store_bookkeeping(const Path& path) {
    return path == index_path || path == lock_path ||
           (path.parent_path() == store_name && is_temporary_name(path.filename().string()));
}

/// Nobody else writes to this store, and the marker covers a crash, so it needs no lock or sync.
void list_missing_store(const Survey& survey, std::vector<ExportEntry>& entries) {
    if (std::ranges::find(entries, store_name, &ExportEntry::path) == entries.end()) {
        entries.push_back({.path = std::string(store_name), .type = FileType::directory});
    }

    Index index = survey.index().value_or(Index());
    for (const auto& [digest, bytes] : survey.objects()) {
        index.add_object(digest, bytes);
    }

    for (const auto& [path, snapshot] : survey.snapshots()) {
        if (snapshot.is_manifest) {
            continue;
        }

        const Digest& digest = snapshot.reference.sha256;
        if (!index.entries().contains(digest)) {
            entries.push_back({.path = object_path(digest),
                               .bytes = *snapshot.bytes,
                               .access = Access::read_only});
        }
        index.add(snapshot.reference);
    }

    entries.push_back(
        {.path = std::string(index_path), .bytes = index.text(), .access = Access::writable});
}

ExportSummary summary_of(const Survey& survey) {
    std::set<Digest> schemas;
    for (const auto& [path, snapshot] : survey.snapshots()) {
        schemas.insert(snapshot.reference.sha256);
    }
    return {
        .source = survey.root(), .manifests = survey.snapshots().size(), .schemas = schemas.size()};
}

ExportListing check_and_list(Survey& survey, const CopyOptions& options) {
    std::vector<ScannedEntry> scanned = scan(survey.root(), Payload::enter);
    std::erase_if(scanned, [&](const ScannedEntry& entry) {
        return entry.type == FileType::file && options.is_left_out &&
               options.is_left_out(entry.path);
    });
    check_source(survey, scanned);

    const bool writes_store = needs_store(survey);
    ExportListing listing{.summary = summary_of(survey)};
    for (ScannedEntry& entry : scanned) {
        if (writes_store && entry.type == FileType::file && is_store_bookkeeping(entry.path)) {
            continue;
        }
        std::optional<std::string> bytes = rewritten(survey, entry);
        listing.entries.push_back({std::move(entry.path), entry.type, std::move(bytes)});
    }

    if (writes_store) {
        list_missing_store(survey, listing.entries);
    }
    return listing;
}

/// Returns the size of all the files.
std::uint64_t write_entries(const ExportListing& listing) {
    const Path& destination = listing.summary.destination;
    TreeCopy copy(listing.summary.source, destination);
    std::uint64_t added_bytes = 0;

    for (const ExportEntry& entry : listing.entries) {
        if (entry.type == FileType::directory) {
            make_directory(destination / entry.path);
        } else if (entry.access) {
            write_new_file(destination / entry.path, *entry.bytes, *entry.access);
            added_bytes += entry.bytes->size();
        } else if (entry.bytes) {
            copy.rewrite(entry.path, *entry.bytes);
        } else {
            copy.copy(entry.path);
        }
    }
    return copy.bytes() + added_bytes;
}

void recheck_snapshots(const Survey& survey, const Path& destination) {
    Reader reader;
    for (const auto& [path, snapshot] : survey.snapshots()) {
        const Snapshot copied = reader.read(destination / path);
        if (copied.reference.sha256 != snapshot.reference.sha256) {
            throw Error(fault_at(survey.root() / path, "this changed while it was exported"));
        }
    }
}

struct ClaimedCopy {
    ExportSummary summary;
    ExportClaim claim;
};

ClaimedCopy make_copy(const Path& source, const Path& destination, const CopyOptions& options) {
    Survey survey(source);
    const Path directory = new_directory_outside(survey.root(), destination);

    ExportListing listing = check_and_list(survey, options);
    listing.summary.destination = directory;

    ExportClaim claim = claim_destination(listing, options.added_file);
    listing.summary.bytes = write_entries(listing);
    recheck_snapshots(survey, directory);
    return {std::move(listing.summary), std::move(claim)};
}

void declare_complete(const Path& destination) {
    // Someone may remove the source once the marker has gone, so the copy must be durable first.
    sync_file_system(destination);
    remove_tree(destination / incomplete_marker_name);
    sync_directory(destination);
}

}  // namespace

json::object ExportSummary::to_json() const {
    return {{"source", source.string()},
            {"destination", destination.string()},
            {"manifests", manifests},
            {"schemas", schemas},
            {"bytes", bytes}};
}

ExportListing list_export(const Path& source, const CopyOptions& options) {
    return reporting_io_as(storage_error, [&] {
        Survey survey(source);
        return check_and_list(survey, options);
    });
}

ExportSummary export_run(const Path& source, const Path& destination, const CopyCheck& check,
                         const CopyOptions& options) {
    const ClaimedCopy copy =
        reporting_io_as(storage_error, [&] { return make_copy(source, destination, options); });
    if (check) {
        check(copy.summary.destination);
    }
    reporting_io_as(storage_error, [&] { declare_complete(copy.summary.destination); });
    return copy.summary;
}

}  // namespace tenon::store
