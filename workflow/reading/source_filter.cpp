#include "tenon/workflow/reading/source_filter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::workflow {
namespace {

/// Tenon keeps only directories and links in a root, so "run-all.sh" stays a source.
bool has_name_of_state(const DirectoryEntry& entry) {
    const std::string& name = entry.name;
    if (entry.type == FileType::link) {
        return name == "latest" || is_temporary_name(name);
    }

    const bool is_run = name.starts_with("run-") || name.starts_with("run.tmp-");
    const bool is_fixed = name == state_directory_name || name == "cache" || name == "schemas";
    return entry.type == FileType::directory && (is_run || is_fixed || Digest::parse(name));
}

}  // namespace

SourceFilter::SourceFilter(const Excluded& excluded) {
    for (const Path& directory : excluded.directories) {
        const FileStatus status = status_of(directory);
        if (status.is_directory()) {
            excluded_.push_back(status.identity);
        }
    }
}

bool SourceFilter::is_state_root(const Path& directory) const {
    const FileIdentity identity = status_of(directory).identity;
    const auto is_this = [&](const FileIdentity& other) { return is_same_file(identity, other); };

    return std::ranges::any_of(excluded_, is_this) ||
           status_of(directory / std::string(state_directory_name)).is_directory();
}

bool SourceFilter::is_state(const Path& directory, const DirectoryEntry& entry) const {
    return has_name_of_state(entry) && is_state_root(directory);
}

std::vector<DirectoryEntry> SourceFilter::list(const Path& directory) const {
    std::vector<DirectoryEntry> entries = list_directory(directory);
    if (is_state_root(directory)) {
        std::erase_if(entries, has_name_of_state);
    }
    return entries;
}

bool SourceFilter::may_enter(const Path& directory, FileType listed_type) const {
    if (listed_type == FileType::link) {
        for (Path inner = resolved_path(directory); inner.has_relative_path();
             inner = inner.parent_path()) {
            if (is_state(inner.parent_path(), {inner.filename().string(), FileType::directory})) {
                return false;
            }
        }
    }
    return !is_state_root(directory);
}

void require_utf8_path(const Path& directory, const std::string& path) {
    if (find_invalid_utf8(path) != std::string_view::npos) {
        refuse_source(directory / path, "has a name that is not UTF-8", "rename it");
    }
}

FileType source_type(const Path& directory, const DirectoryEntry& entry) {
    if (entry.type != FileType::link) {
        return entry.type;
    }

    const FileType type = status_of(directory / entry.name).type;
    if (type == FileType::missing) {
        refuse_source(directory / entry.name, "is a broken link",
                      "restore what it points to, or remove it");
    }
    return type;
}

bool is_same_file(const FileIdentity& one, const FileIdentity& other) {
    return one.device == other.device && one.inode == other.inode;
}

void refuse_source(const Path& path, std::string_view cause, std::string hint) {
    const std::string shown = valid_utf8(path.string());
    throw Error(Fault{.code = "INVALID_SOURCE",
                      .message = fmt::format("{} {}", shown, cause),
                      .hint = std::move(hint),
                      .path = shown});
}

}  // namespace tenon::workflow
