#pragma once

#include <vector>

#include "tenon/workflow/source_tree.hpp"

namespace tenon::workflow {

/// Keeps walks out of output roots and caches, and refuses what cannot be a source.
class SourceFilter {
public:
    explicit SourceFilter(const Excluded& excluded);

    /// True for an output root or a cache, by whatever path it is reached.
    bool is_state_root(const Path& directory) const;

    /// True if Tenon made this entry of a directory, which may be the user's own as well.
    bool is_state(const Path& directory, const DirectoryEntry& entry) const;

    /// The entries of a directory, less what Tenon made there.
    std::vector<DirectoryEntry> list(const Path& directory) const;

    /// Whether a walk may go into a directory that it meets, perhaps as a link.
    bool may_enter(const Path& directory, FileType listed_type) const;

private:
    std::vector<FileIdentity> excluded_;
};

/// What an entry is once its link is followed. INVALID_SOURCE for a broken link.
FileType source_type(const Path& directory, const DirectoryEntry& entry);

/// INVALID_SOURCE if no record could hold this path from `directory`.
void require_utf8_path(const Path& directory, const std::string& path);

bool is_same_file(const FileIdentity& one, const FileIdentity& other);

[[noreturn]] void refuse_source(const Path& path, std::string_view cause, std::string hint);

}  // namespace tenon::workflow
