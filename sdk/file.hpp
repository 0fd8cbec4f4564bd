#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <boost/describe/class.hpp>

#include "tenon/sdk/path.hpp"

// Files, through the system calls. Every failure throws IO_ERROR with the path and the cause.
// Descriptors close on exec, and new files honour the umask.

namespace tenon {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;

    explicit Descriptor(int number) : number_(number) {}

    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    ~Descriptor();

    int get() const { return number_; }

    explicit operator bool() const { return number_ >= 0; }

    int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

/// Changes whenever a file's bytes may have changed, except within one tick of the clock.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modified_ns = 0;
    std::int64_t changed_ns = 0;

    /// False while a further write could leave the identity as it is.
    bool is_settled() const;

    auto operator<=>(const FileIdentity&) const = default;
};

BOOST_DESCRIBE_STRUCT(FileIdentity, (), (device, inode, size, modified_ns, changed_ns))

enum class FileType { missing, file, directory, link, other };

struct FileStatus {
    FileType type = FileType::missing;
    bool executable = false;
    std::uint64_t links = 0;
    FileIdentity identity;

    bool exists() const { return type != FileType::missing; }

    bool is_file() const { return type == FileType::file; }

    bool is_directory() const { return type == FileType::directory; }
};

enum class Links { follow, refuse };

/// With `Links::refuse`, a link is reported as a link.
FileStatus status_of(const Path& path, Links links = Links::follow);

/// Whether the path leads anywhere. It never throws: what may not be examined is not present.
bool is_present(const Path& path);

/// Permissions before the umask.
enum class Access : unsigned {
    read_only = 0444,
    read_only_executable = 0555,
    writable = 0666,
    writable_executable = 0777,
};

/// An open regular file.
class File {
public:
    /// Refuses anything but a regular file, so that a pipe or a device cannot make it wait.
    static File open(const Path& path, Links links = Links::follow);

    /// The same, but nothing if the file does not exist.
    static std::optional<File> open_if_present(const Path& path, Links links = Links::follow);

    /// The file must not exist.
    static File create(const Path& path, Access access);

    /// Creates the file if need be, and writes at its end.
    static File append(const Path& path);

    /// As it was when the file was opened for reading.
    const FileStatus& opened_status() const { return opened_status_; }

    FileStatus status() const;

    const Path& path() const { return path_; }

    int descriptor() const { return descriptor_.get(); }

    /// Hands the rest of the file to `take`, a block at a time.
    void read_blocks(const std::function<void(std::string_view)>& take);

    /// The rest of the file. A longer file is LIMIT_EXCEEDED.
    std::string read_all(std::uint64_t limit = std::numeric_limits<std::uint64_t>::max());

    void seek(std::uint64_t offset);
    void write(std::string_view bytes);
    void set_access(Access access);
    void sync();

    /// Call after writing: a network file system may report a full disk only now.
    void close();

private:
    File(Path path, int descriptor) : path_(std::move(path)), descriptor_(descriptor) {}

    Path path_;
    Descriptor descriptor_;
    FileStatus opened_status_;
};

std::string read_file(const Path& path,
                      std::uint64_t limit = std::numeric_limits<std::uint64_t>::max());

/// At most the last `limit` bytes. Empty if the file does not exist.
std::string read_tail(const Path& path, std::uint64_t limit);

/// Hands over each line without its line end, in constant memory: a line is cut at 64 KiB.
void for_each_line(const Path& path, const std::function<void(std::string_view)>& take);

/// Writes a file that must not exist. A failure removes it again.
void write_new_file(const Path& path, std::string_view bytes, Access access = Access::writable);

/// Copies to a file that must not exist, sharing blocks where the file system can.
void copy_file(File& source, const Path& destination, Access access);

/// False if this file can have no further link there: another file system, one without hard
/// links, too many links already, or the file has gone. The caller then makes a copy.
bool try_link(const Path& existing, const Path& name);

void rename_path(const Path& from, const Path& to);

/// The umask of the process when first asked.
unsigned file_creation_mask();

}  // namespace tenon
