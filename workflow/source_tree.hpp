#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/directory.hpp"

// Finding source files. Neither a glob nor a directory source ever takes in an output root or a
// cache, or each run would change its own sources. A walk that meets one skips it whole. A walk
// that starts in one, as with `-o .`, skips only what Tenon keeps there.

namespace tenon::workflow {

/// Every output root, and every cache outside one, holds a directory of this name.
constexpr std::string_view state_directory_name = ".tenon";

/// The output root and the cache of this run, resolved. They may have no mark yet.
struct Excluded {
    std::vector<Path> directories;
};

/// Those that have a meaning in a pattern.
constexpr const char* glob_characters = "*?[\\";

/// The regular files that match, as paths from `base`, in byte order. A pattern has `*`, `?`,
/// `[...]` and `**`; as in a shell, no wildcard matches a leading dot, `**` follows no link, and a
/// backslash makes the next character literal. A match that is a broken link is INVALID_SOURCE.
std::vector<std::string> match_glob(const Path& base, const std::string& pattern,
                                    const Excluded& excluded);

/// The directories at the start of a pattern that hold no wildcard, with their final slash:
/// "clips/" for "clips/*/a.mp4", and empty for "*.mp4". Every match starts with this text.
std::string glob_directory(const std::string& pattern);

/// The files and directories below a directory source, a directory before what it holds. Links are
/// followed; a broken link, a loop or a special file is INVALID_SOURCE, which names it.
std::vector<DirectoryEntry> list_source_directory(const Path& directory, const Excluded& excluded);

}  // namespace tenon::workflow
