#include "tenon/store/scan.hpp"

#include <boost/filesystem/operations.hpp>

#include "tenon/sdk/directory.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/reference.hpp"
#include "tenon/store/run_layout.hpp"

namespace tenon::store {
namespace {

/// What a directory is. All but the first two are, or lie in, a Tenon run.
enum class Place { ordinary, output_root, run, nodes, node, payload };

Place place_by_content(const Path& directory) {
    if (is_tenon_run(directory)) {
        return Place::run;
    }
    const bool has_state = status_of(directory / state_name, Links::refuse).is_directory();
    return has_state ? Place::output_root : Place::ordinary;
}

Place place_of_top(const Path& top) {
    const Path parent = top.parent_path();
    if (top.filename() == nodes_name && is_tenon_run(parent)) {
        return Place::nodes;
    }
    if (parent.filename() == nodes_name && is_tenon_run(parent.parent_path())) {
        return Place::node;
    }
    return place_by_content(top);
}

Place place_within(Place parent, const Path& directory) {
    switch (parent) {
        case Place::ordinary:
        case Place::output_root:
            return place_by_content(directory);
        case Place::run:
            return directory.filename() == nodes_name ? Place::nodes : Place::payload;
        case Place::nodes:
            return Place::node;
        default:
            return Place::payload;
    }
}

bool is_left_out(Place place, const Path& directory, std::string_view name) {
    if (place == Place::output_root) {
        return name == state_name || name == cache_name || is_latest_link(directory / name);
    }
    return (place == Place::run || place == Place::node) && name == work_name;
}

Role role_of(Place place, const DirectoryEntry& entry) {
    if (place == Place::run || place == Place::node) {
        return entry.name == reference_name ? Role::snapshot : Role::plain;
    }
    if (place == Place::nodes || place == Place::payload || entry.type == FileType::directory) {
        return Role::plain;
    }
    if (entry.name.ends_with(snapshot_suffix)) {
        return Role::snapshot;
    }
    return entry.name == publication_metadata_name ? Role::publication_metadata : Role::plain;
}

void scan_into(std::vector<ScannedEntry>& entries, const Path& directory, const std::string& prefix,
               Place place, Payload payload) {
    for (const DirectoryEntry& entry : list_directory(directory)) {
        if (is_left_out(place, directory, entry.name)) {
            continue;
        }

        const std::string path = prefix + entry.name;
        entries.push_back({.path = path, .type = entry.type, .role = role_of(place, entry)});
        if (entry.type != FileType::directory) {
            continue;
        }

        const Place inner = place_within(place, directory / entry.name);
        if (inner != Place::payload || payload == Payload::enter) {
            scan_into(entries, directory / entry.name, path + '/', inner, payload);
        }
    }
}

}  // namespace

std::vector<ScannedEntry> scan(const Path& top, Payload payload) {
    std::vector<ScannedEntry> entries;
    scan_into(entries, top, "", place_of_top(top), payload);
    return entries;
}

bool is_latest_link(const Path& path) {
    if (path.filename() != latest_name || status_of(path, Links::refuse).type != FileType::link) {
        return false;
    }

    const Path directory = path.parent_path();
    const Path target =
        boost::filesystem::absolute(boost::filesystem::read_symlink(path), directory);
    return resolved_path(target).parent_path() == directory;
}

}  // namespace tenon::store
