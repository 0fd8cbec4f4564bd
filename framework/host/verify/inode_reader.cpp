#include "tenon/host/verify/inode_reader.hpp"

#include "tenon/sdk/content.hpp"

namespace tenon::host {
namespace {

constexpr std::uint64_t largest_record = 2UL << 30;

FileBytes read_afresh(const Path& path, bool wants_text) {
    File file = File::open(path, Links::refuse);
    if (!wants_text) {
        return {.sha256 = Content::of_file(file).sha256};
    }

    auto text = std::make_shared<const std::string>(file.read_all(largest_record));
    return {.sha256 = Digest::of(*text), .text = text};
}

}  // namespace

FileBytes InodeReader::read(const Path& path, const FileStatus& status, bool wants_text) {
    if (status.links == 1) {
        return read_afresh(path, wants_text);
    }

    std::unique_lock guard(mutex_);
    Known& known = known_[status.identity];
    guard.unlock();

    const std::lock_guard turn(known.reading);
    if (!known.bytes || (wants_text && !known.bytes->text)) {
        known.bytes = read_afresh(path, wants_text);
    }
    return *known.bytes;
}

}  // namespace tenon::host
