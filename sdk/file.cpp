#include "tenon/sdk/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <ctime>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"

namespace tenon {
namespace {

constexpr std::size_t block_size = 128UL * 1024;
constexpr std::size_t longest_line = 64UL * 1024;
constexpr std::int64_t ns_per_second = 1'000'000'000;

std::int64_t to_ns(const timespec& time) {
    return time.tv_sec * ns_per_second + time.tv_nsec;
}

FileType type_of(mode_t mode) {
    if (S_ISREG(mode)) {
        return FileType::file;
    }
    if (S_ISDIR(mode)) {
        return FileType::directory;
    }
    return S_ISLNK(mode) ? FileType::link : FileType::other;
}

FileStatus to_status(const struct stat& raw) {
    return {.type = type_of(raw.st_mode),
            .executable = (raw.st_mode & S_IXUSR) != 0,
            .links = raw.st_nlink,
            .identity = {.device = raw.st_dev,
                         .inode = raw.st_ino,
                         .size = static_cast<std::uint64_t>(raw.st_size),
                         .modified_ns = to_ns(raw.st_mtim),
                         .changed_ns = to_ns(raw.st_ctim)}};
}

bool errno_means_missing() {
    return errno == ENOENT || errno == ENOTDIR;
}

/// False if the kernel cannot copy between these two files. Both offsets have then moved alike.
bool copy_in_kernel(File& source, File& destination) {
    std::uint64_t left = source.opened_status().identity.size;
    while (left > 0) {
        const ssize_t copied = ::copy_file_range(source.descriptor(), nullptr,
                                                 destination.descriptor(), nullptr, left, 0);
        if (copied <= 0) {
            return false;
        }
        left -= static_cast<std::uint64_t>(copied);
    }
    return true;
}

/// Creates a file and fills it, leaving none behind if that fails.
void create_filled(const Path& path, Access access, const std::function<void(File&)>& fill) {
    File file = File::create(path, access);
    try {
        fill(file);
        file.close();
    } catch (const Error&) {
        ::unlink(path.c_str());
        throw;
    }
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        ::close(number_);
    }
}

bool FileIdentity::is_settled() const {
    // Files are stamped from the coarse clock. A time with no fraction suggests a file system
    // that counts in whole seconds, or in twos.
    timespec now{};
    ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
    const std::int64_t tick = changed_ns % ns_per_second == 0 ? 2 * ns_per_second : 10'000'000;
    return changed_ns + tick < to_ns(now);
}

FileStatus status_of(const Path& path, Links links) {
    struct stat raw{};
    const int flags = links == Links::follow ? 0 : AT_SYMLINK_NOFOLLOW;
    if (::fstatat(AT_FDCWD, path.c_str(), &raw, flags) == 0) {
        return to_status(raw);
    }
    if (!errno_means_missing() && errno != ENAMETOOLONG) {
        throw_system_error("examine", path.string());
    }
    return {};
}

bool is_present(const Path& path) {
    return ::access(path.c_str(), F_OK) == 0;
}

File File::open(const Path& path, Links links) {
    std::optional<File> file = open_if_present(path, links);
    if (!file) {
        errno = ENOENT;
        throw_system_error("read", path.string());
    }
    return std::move(*file);
}

std::optional<File> File::open_if_present(const Path& path, Links links) {
    const int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | (links == Links::follow ? 0 : O_NOFOLLOW);
    const int descriptor = ::open(path.c_str(), flags);
    if (descriptor < 0) {
        if (errno_means_missing()) {
            return std::nullopt;
        }
        throw_system_error("read", path.string());
    }

    File file(path, descriptor);
    file.opened_status_ = file.status();
    if (!file.opened_status_.is_file()) {
        const char* cause =
            file.opened_status_.is_directory() ? "it is a directory" : "it is not a regular file";
        throw Error(Fault{.code = "IO_ERROR",
                          .message = fmt::format("cannot read {}: {}", path.string(), cause),
                          .path = path.string()});
    }
    return file;
}

File File::create(const Path& path, Access access) {
    const int descriptor =
        ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, static_cast<mode_t>(access));
    if (descriptor < 0) {
        throw_system_error("create", path.string());
    }
    return {path, descriptor};
}

File File::append(const Path& path) {
    const int descriptor =
        ::open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (descriptor < 0) {
        throw_system_error("write", path.string());
    }
    return {path, descriptor};
}

FileStatus File::status() const {
    struct stat raw{};
    if (::fstat(descriptor(), &raw) != 0) {
        throw_system_error("examine", path_.string());
    }
    return to_status(raw);
}

void File::read_blocks(const std::function<void(std::string_view)>& take) {
    std::array<char, block_size> block;
    while (true) {
        const ssize_t size = TEMP_FAILURE_RETRY(::read(descriptor(), block.data(), block.size()));
        if (size < 0) {
            throw_system_error("read", path_.string());
        }
        if (size == 0) {
            return;
        }
        take({block.data(), static_cast<std::size_t>(size)});
    }
}

std::string File::read_all(std::uint64_t limit) {
    const auto require_within_limit = [&](std::uint64_t size) {
        if (size > limit) {
            throw Error(Fault{.code = "LIMIT_EXCEEDED",
                              .message = fmt::format("{} is larger than the limit of {} MiB",
                                                     path_.string(), limit >> 20),
                              .path = path_.string()});
        }
    };
    require_within_limit(opened_status_.identity.size);

    std::string bytes;
    bytes.reserve(opened_status_.identity.size);
    read_blocks([&](std::string_view block) {
        require_within_limit(bytes.size() + block.size());
        bytes += block;
    });
    return bytes;
}

void File::seek(std::uint64_t offset) {
    if (::lseek(descriptor(), static_cast<off_t>(offset), SEEK_SET) < 0) {
        throw_system_error("read", path_.string());
    }
}

void File::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t size = TEMP_FAILURE_RETRY(::write(descriptor(), bytes.data(), bytes.size()));
        if (size < 0) {
            throw_system_error("write", path_.string());
        }
        bytes.remove_prefix(static_cast<std::size_t>(size));
    }
}

void File::set_access(Access access) {
    if (::fchmod(descriptor(), static_cast<mode_t>(access) & ~file_creation_mask()) != 0) {
        throw_system_error("set the permissions of", path_.string());
    }
}

void File::sync() {
    if (::fsync(descriptor()) != 0) {
        throw_system_error("sync", path_.string());
    }
}

void File::close() {
    if (::close(descriptor_.release()) != 0) {
        throw_system_error("write", path_.string());
    }
}

std::string read_file(const Path& path, std::uint64_t limit) {
    return File::open(path).read_all(limit);
}

std::string read_tail(const Path& path, std::uint64_t limit) {
    std::optional<File> file = File::open_if_present(path);
    if (!file) {
        return {};
    }

    const std::uint64_t size = file->opened_status().identity.size;
    file->seek(size - std::min(size, limit));
    std::string tail;
    file->read_blocks([&](std::string_view block) { tail += block; });
    return tail;
}

void for_each_line(const Path& path, const std::function<void(std::string_view)>& take) {
    std::string line;
    const auto end_line = [&] {
        if (line.ends_with('\r')) {
            line.pop_back();
        }
        take(line);
        line.clear();
    };

    File::open(path).read_blocks([&](std::string_view block) {
        while (true) {
            const std::size_t end = block.find('\n');
            line += block.substr(0, std::min(end, longest_line - line.size()));
            if (end == std::string_view::npos) {
                return;
            }
            end_line();
            block.remove_prefix(end + 1);
        }
    });
    if (!line.empty()) {
        end_line();
    }
}

void write_new_file(const Path& path, std::string_view bytes, Access access) {
    create_filled(path, access, [&](File& file) { file.write(bytes); });
}

void copy_file(File& source, const Path& destination, Access access) {
    create_filled(destination, access, [&](File& file) {
        if (!copy_in_kernel(source, file)) {
            source.read_blocks([&](std::string_view block) { file.write(block); });
        }
    });
}

bool try_link(const Path& existing, const Path& name) {
    if (::link(existing.c_str(), name.c_str()) == 0) {
        return true;
    }
    if (errno == EXDEV || errno == EMLINK || errno == EPERM || errno == EOPNOTSUPP ||
        errno == ENOENT) {
        return false;
    }
    throw_system_error("create", name.string());
}

void rename_path(const Path& from, const Path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) {
        throw_system_error("create", to.string());
    }
}

unsigned file_creation_mask() {
    // `umask` can only be read by setting it, which would race with other threads.
    static const unsigned mask = [] {
        const std::string status = read_file("/proc/self/status");
        constexpr std::string_view label = "Umask:";
        return std::stoul(status.substr(status.find(label) + label.size()), nullptr, 8);
    }();
    return mask;
}

}  // namespace tenon
