#include "tenon/runtime/observe/made_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "tenon/runtime/observe/path_rules.hpp"

namespace tenon::runtime {

bool lies_in_any(std::string_view path, const PathSet& places) {
    for (; !places.empty() && !path.empty(); path = path.substr(0, path.rfind('/'))) {
        if (places.contains(path)) {
            return true;
        }
    }
    return false;
}

void MadeFiles::note(Use use, const std::string& path) {
    if (is_write(use) || is_bytecode_path(path)) {
        return;
    }

    if (!has_type(path, S_IFREG) && !has_type(path, S_IFDIR)) {
        sought_.insert(path);
    } else if (!only_examines(use) && lies_in_any(path, sought_)) {
        read_back_.insert(path);
    }
}

void MadeFiles::settle(Sightings& sightings) const {
    PathSet scratch;
    for (const std::string& directory : directories_) {
        const auto sighted = sightings.find(directory);
        if (!has_type(directory, S_IFDIR)) {
            scratch.insert(directory);
        } else if (sighted != sightings.end() && sighted->second.listing) {
            sighted->second.left_behind = true;
        } else {
            sightings.erase(directory);
        }
    }

    // The step may have looked into a directory for things before it moved that directory there.
    std::erase_if(sightings, [&](const auto& sighted) {
        const auto& [path, sighting] = sighted;
        return lies_in_any(path, scratch) || (!sighting.status.exists() && holds(path));
    });

    for (const std::string& path : read_back_) {
        if (has_type(path, S_IFREG)) {
            sightings[path].left_behind = true;
        }
    }
}

}  // namespace tenon::runtime
