#include "tenon/host/verify/inode_reader.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "tenon/host/verify/findings.hpp"

namespace tenon::host {
namespace {

constexpr std::uint64_t largest_record = 2UL << 30;
constexpr std::size_t reading_block_size = 128UL * 1024;

/// A regular file that has been opened from its directory.
class OpenFile {
public:
    OpenFile(const OpenDirectory& directory, const std::string& name)
        : directory_(directory), name_(name), descriptor_(directory.open_file(name)) {
        if (::fstat(descriptor_.get(), &status_) != 0) {
            throw_system_error("examine", path());
        }
        if (!S_ISREG(status_.st_mode)) {
            throw Error(file_fault("FILE_CHANGED", path(), "is no longer a regular file"));
        }
    }

    const struct stat& status() const { return status_; }

    std::uint64_t size() const { return static_cast<std::uint64_t>(status_.st_size); }

    FileBytes read(bool wants_text) const {
        if (wants_text && size() > largest_record) {
            throw Error(file_fault("LIMIT_EXCEEDED", path(), "is too large to be a record"));
        }

        FileBytes bytes{.executable = (status_.st_mode & S_IXUSR) != 0};
        Hasher hasher;
        std::string text;
        text.reserve(wants_text ? size() : 0);

        std::array<char, reading_block_size> buffer;
        for (bool is_at_end = false; !is_at_end;) {
            const std::string_view block = read_block(buffer);
            hasher.add(block);
            text += wants_text ? block : std::string_view();
            bytes.size += block.size();

            // A short read that ends at the file's size saves the call that would find nothing.
            is_at_end = block.empty() || (block.size() < buffer.size() && bytes.size == size());
        }

        bytes.sha256 = hasher.finish();
        if (wants_text) {
            bytes.text = std::make_shared<const std::string>(std::move(text));
        }
        return bytes;
    }

private:
    std::string path() const { return directory_.path_of(name_); }

    std::string_view read_block(std::array<char, reading_block_size>& buffer) const {
        const ssize_t count =
            TEMP_FAILURE_RETRY(::read(descriptor_.get(), buffer.data(), buffer.size()));
        if (count < 0) {
            throw_system_error("read", path());
        }
        return {buffer.data(), static_cast<std::size_t>(count)};
    }

    const OpenDirectory& directory_;
    const std::string& name_;
    Descriptor descriptor_;
    struct stat status_{};
};

}  // namespace

std::optional<FileBytes> InodeReader::read(const OpenDirectory& directory,
                                           const OpenDirectory::Entry& file, const Wish& wish) {
    const Place listed{file.inode, directory.device()};
    if (std::optional<FileBytes> bytes = recall(listed, wish)) {
        return bytes;
    }

    const OpenFile opened(directory, file.name);
    if (opened.size() > wish.largest) {
        return std::nullopt;
    }
    if (opened.status().st_nlink <= 1) {
        return opened.read(wish.text);
    }

    const Place place{opened.status().st_ino, opened.status().st_dev};
    Shard& shard = shard_of(place);
    std::unique_lock guard(shard.mutex);
    Known& known = shard.known[place];
    guard.unlock();

    const std::lock_guard turn(known.reading);
    if (!known.has(wish)) {
        known.bytes = opened.read(wish.text);
        known.is_listed_truly = place == listed;
    }
    return known.bytes;
}

std::optional<FileBytes> InodeReader::recall(const Place& listed, const Wish& wish) {
    Shard& shard = shard_of(listed);
    std::unique_lock guard(shard.mutex);
    const auto found = shard.known.find(listed);
    if (found == shard.known.end()) {
        return std::nullopt;
    }
    Known& known = found->second;
    guard.unlock();

    const std::lock_guard turn(known.reading);
    return known.is_listed_truly && known.has(wish) ? known.bytes : std::nullopt;
}

}  // namespace tenon::host
