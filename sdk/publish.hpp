#pragma once

#include <string>
#include <string_view>

#include "tenon/sdk/file.hpp"

namespace tenon {

struct Publication {
    /// Replace a file of that name. Otherwise an existing file stays, and nothing is published.
    bool replace = false;

    /// Sync the file and its directory, so that it survives power loss once this returns.
    bool durable = true;

    Access access = Access::writable;
};

/// Makes a file appear whole or not at all. False if it existed and was not to be replaced.
/// A kill may leave a temporary file beside it.
bool publish_file(const Path& path, std::string_view bytes, const Publication& how);

/// A name that no other process or thread will choose: ".tmp-" and 16 random digits.
std::string temporary_name();

bool is_temporary_name(std::string_view name);

/// `count` random hexadecimal digits, at most 16.
std::string random_digits(int count);

void sync_directory(const Path& directory);

/// Syncs everything written to the file system that holds `path`. For many small files this is
/// far quicker than syncing each.
void sync_file_system(const Path& path);

}  // namespace tenon
