#include "tenon/evidence/shared_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <fmt/format.h>

namespace tenon::evidence {
namespace {

/// Bytes that recur do so soon, so forgetting costs few inodes and bounds the descriptors.
constexpr std::size_t most_originals = 64;

/// False for any reason. Writing the file instead then reports a true fault.
bool link_open_file(const File& original, const Path& name) {
    const std::string handle = fmt::format("/proc/self/fd/{}", original.descriptor());
    return ::linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace

Digest SharedFiles::write(const Path& path, std::string_view bytes) {
    const Digest digest = Digest::of(bytes);

    std::unique_lock guard(mutex_);
    const auto found = originals_.find(digest);
    const std::shared_ptr<File> original = found != originals_.end() ? found->second : nullptr;
    guard.unlock();

    if (original && link_open_file(*original, path)) {
        return digest;
    }
    write_new_file(path, bytes, Access::read_only);
    auto written = std::make_shared<File>(File::open(path));

    guard.lock();
    if (originals_.size() >= most_originals) {
        originals_.clear();
    }
    originals_[digest] = std::move(written);
    return digest;
}

}  // namespace tenon::evidence
