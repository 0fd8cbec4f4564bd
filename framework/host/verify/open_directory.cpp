#include "tenon/host/verify/open_directory.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <array>

#include "tenon/sdk/fault.hpp"

namespace tenon::host {
namespace {

constexpr int reading_flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
constexpr std::size_t listing_block_size = 32UL * 1024;

FileType listed_type(const dirent64& entry, const OpenDirectory& directory) {
    switch (entry.d_type) {
        case DT_REG:
            return FileType::file;
        case DT_DIR:
            return FileType::directory;
        default:
            return status_of(directory.path_of(entry.d_name), Links::refuse).type;
    }
}

}  // namespace

OpenDirectory::OpenDirectory(const Path& path)
    : OpenDirectory(AT_FDCWD, path.string(), path.string()) {}

OpenDirectory::OpenDirectory(const OpenDirectory& parent, const std::string& inner)
    : OpenDirectory(parent.descriptor_.get(), inner, parent.path_of(inner)) {}

OpenDirectory::OpenDirectory(int parent, const std::string& name, std::string path)
    : path_(std::move(path)),
      descriptor_(::openat(parent, name.c_str(), reading_flags | O_DIRECTORY)) {
    struct stat status{};
    if (!descriptor_ || ::fstat(descriptor_.get(), &status) != 0) {
        throw_system_error("list", path_);
    }
    device_ = status.st_dev;
}

std::vector<OpenDirectory::Entry> OpenDirectory::list() const {
    alignas(dirent64) std::array<char, listing_block_size> block;
    std::vector<Entry> entries;

    while (const ssize_t size = ::getdents64(descriptor_.get(), block.data(), block.size())) {
        if (size < 0) {
            throw_system_error("list", path_);
        }
        for (ssize_t offset = 0; offset < size;) {
            const auto& entry = *reinterpret_cast<const dirent64*>(block.data() + offset);
            offset += entry.d_reclen;

            const std::string_view name = entry.d_name;
            if (name != "." && name != "..") {
                entries.push_back({{std::string(name), listed_type(entry, *this)}, entry.d_ino});
            }
        }
    }
    return entries;
}

Descriptor OpenDirectory::open_file(const std::string& inner) const {
    Descriptor file(::openat(descriptor_.get(), inner.c_str(), reading_flags));
    if (!file) {
        throw_system_error("read", path_of(inner));
    }
    return file;
}

}  // namespace tenon::host
