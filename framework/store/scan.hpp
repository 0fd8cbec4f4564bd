#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/file.hpp"

namespace tenon::store {

/// What an entry's name means where it lies. Payload is plain, whatever it is called.
enum class Role { plain, snapshot, publication_metadata };

struct ScannedEntry {
    std::string path;  ///< From the top of the scan.
    FileType type = FileType::missing;
    Role role = Role::plain;
};

enum class Payload { skip, enter };

/// What lies below a directory, each directory before what it holds. Links are listed and not
/// followed. It leaves out what is no evidence: the scratch of Tenon's runs, and the state, cache
/// and `latest` of its output roots. `top` has its links resolved.
std::vector<ScannedEntry> scan(const Path& top, Payload payload);

/// True for a link called `latest` that names something beside it, and so hides nothing.
bool is_latest_link(const Path& path);

}  // namespace tenon::store
