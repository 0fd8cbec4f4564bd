#include "tenon/sdk/directory.hpp"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>

#include "tenon/sdk/fault.hpp"

namespace tenon {
namespace {

FileType entry_type(const Path& directory, const dirent& entry) {
    switch (entry.d_type) {
        case DT_REG:
            return FileType::file;
        case DT_DIR:
            return FileType::directory;
        case DT_LNK:
            return FileType::link;
        case DT_UNKNOWN:
            return status_of(directory / entry.d_name, Links::refuse).type;
        default:
            return FileType::other;
    }
}

void append_below(const Path& directory, const std::string& prefix,
                  std::vector<DirectoryEntry>& entries) {
    for (const DirectoryEntry& entry : list_directory(directory)) {
        entries.push_back({.name = prefix + entry.name, .type = entry.type});
        if (entry.type == FileType::directory) {
            append_below(directory / entry.name, prefix + entry.name + '/', entries);
        }
    }
}

struct CloseDirectory {
    void operator()(DIR* stream) const { ::closedir(stream); }
};

}  // namespace

std::vector<DirectoryEntry> list_directory(const Path& directory) {
    const std::unique_ptr<DIR, CloseDirectory> stream(::opendir(directory.c_str()));
    if (!stream) {
        if (errno == ENOENT) {
            return {};
        }
        throw_system_error("list", directory.string());
    }

    std::vector<DirectoryEntry> entries;
    while (true) {
        errno = 0;
        const dirent* entry = ::readdir(stream.get());
        if (entry == nullptr) {
            break;
        }
        const std::string_view name = entry->d_name;
        if (name != "." && name != "..") {
            entries.push_back({.name = std::string(name), .type = entry_type(directory, *entry)});
        }
    }
    if (errno != 0) {
        throw_system_error("list", directory.string());
    }

    std::ranges::sort(entries, {}, &DirectoryEntry::name);
    return entries;
}

std::vector<DirectoryEntry> list_below(const Path& directory) {
    std::vector<DirectoryEntry> entries;
    append_below(directory, "", entries);
    return entries;
}

bool make_directory(const Path& directory) {
    if (::mkdir(directory.c_str(), 0777) == 0) {
        return true;
    }
    if (errno != EEXIST) {
        throw_system_error("create", directory.string());
    }
    return false;
}

void make_directories(const Path& directory) {
    if (::mkdir(directory.c_str(), 0777) == 0 || errno == EEXIST) {
        return;
    }
    if (errno != ENOENT || !directory.has_parent_path()) {
        throw_system_error("create", directory.string());
    }
    make_directories(directory.parent_path());
    make_directory(directory);
}

void remove_tree(const Path& path) {
    if (::unlink(path.c_str()) == 0 || errno == ENOENT) {
        return;
    }
    if (errno != EISDIR) {
        throw_system_error("remove", path.string());
    }
    if (::rmdir(path.c_str()) == 0) {
        return;
    }

    // A step may have left a directory that its owner cannot list or change.
    if (::access(path.c_str(), R_OK | W_OK | X_OK) != 0) {
        ::chmod(path.c_str(), S_IRWXU);
    }
    for (const DirectoryEntry& entry : list_directory(path)) {
        remove_tree(path / entry.name);
    }
    if (::rmdir(path.c_str()) != 0 && errno != ENOENT) {
        throw_system_error("remove", path.string());
    }
}

}  // namespace tenon
