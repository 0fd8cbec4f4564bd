#include "tenon/host/reserved_places.hpp"

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/run_layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::host {
namespace {

bool is_store_directory(const Path& path) {
    return path.filename() == store::store_name &&
           store::has_text(store::read_if_map(path.parent_path() / store::index_path),
                           "canonicalisation", store::canonicalisation);
}

bool is_cache_entry(const Path& path) {
    return Digest::parse(path.filename().string()) && is_present(path / evidence::entry_file::meta);
}

bool would_pass_for_a_run(const Path& path) {
    return evidence::has_run_name(path) && !is_present(path);
}

/// What the place itself is, or nothing.
std::string_view kind_of_place(const Path& path) {
    const evidence::OutputRoot root(path.parent_path());
    const bool has_root_name = path == root.cache() || path == root.latest() ||
                               path == root.state() || would_pass_for_a_run(path);
    if (has_root_name && is_present(root.state())) {
        return path == root.cache() ? "the cache" : "Tenon's own";
    }

    if (!status_of(path, Links::refuse).is_directory()) {
        return {};
    }
    if (store::is_tenon_run(path) || is_present(path / evidence::run_file::finalized_manifest)) {
        return "the run";
    }
    if (is_store_directory(path)) {
        return "the schema store";
    }
    return is_cache_entry(path) ? "the cache entry" : "";
}

}  // namespace

void ReservedPlaces::require_outside(const Path& path) {
    const std::string reservation = reservation_of(path);
    if (!reservation.empty()) {
        throw Error(
            Fault{.code = "RESERVED_DESTINATION",
                  .message = fmt::format("writing {} would change {}", path.string(), reservation),
                  .hint = "choose a place outside runs, caches and schema stores",
                  .path = path.string()});
    }
}

const std::string& ReservedPlaces::reservation_of_directory(const Path& directory) {
    auto known = directories_.find(directory.string());
    if (known == directories_.end()) {
        known = directories_.emplace(directory.string(), reservation_of(directory)).first;
    }
    return known->second;
}

/// "the run /a/b", or empty.
std::string ReservedPlaces::reservation_of(const Path& path) {
    if (!path.has_relative_path()) {
        return {};
    }
    if (const std::string& outer = reservation_of_directory(path.parent_path()); !outer.empty()) {
        return outer;
    }

    const std::string_view kind = path == cache_ ? "the cache" : kind_of_place(path);
    return kind.empty() ? "" : fmt::format("{} {}", kind, path.string());
}

Path resolved_destination(const Path& path) {
    return resolved_path(resolved_path(path));
}

void require_unreserved(const Path& path) {
    ReservedPlaces().require_outside(resolved_destination(path));
}

}  // namespace tenon::host
