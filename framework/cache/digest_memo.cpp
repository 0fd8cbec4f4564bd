#include "tenon/cache/digest_memo.hpp"

#include <algorithm>

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/publish.hpp"

// The file is a header and then an array of entries, in this machine's byte order. It is replaced
// whole and never changed in place, which makes it safe to map.

namespace tenon::cache {
namespace {

constexpr std::string_view memo_header = "tenon.digests/1\n";

/// The files of old entries may be long gone. Unused ones are dropped once there are this many.
constexpr std::size_t most_unused_entries = 500'000;

std::pair<std::uint64_t, std::uint64_t> inode_of(const FileIdentity& identity) {
    return {identity.device, identity.inode};
}

Content file_content(const FileStatus& status, const Digest& sha256) {
    return {.size = status.identity.size, .sha256 = sha256, .executable = status.executable};
}

}  // namespace

DigestMemo::DigestMemo() = default;

DigestMemo::DigestMemo(Path file) : file_(std::move(file)) {
    load();
}

DigestMemo::~DigestMemo() = default;

void DigestMemo::load() {
    namespace ipc = boost::interprocess;
    try {
        const ipc::file_mapping mapping(file_.c_str(), ipc::read_only);
        region_ = std::make_unique<ipc::mapped_region>(mapping, ipc::read_only);
    } catch (const ipc::interprocess_exception&) {
        return;
    }

    // A flipped bit in a digest would otherwise become a wrong key.
    const std::string_view bytes(static_cast<const char*>(region_->get_address()),
                                 region_->get_size());
    const std::size_t start = memo_header.size() + 2 * sizeof(Digest);
    if (!bytes.starts_with(memo_header) || bytes.size() < start ||
        Digest::of(bytes.substr(start)).hex() !=
            bytes.substr(memo_header.size(), 2 * sizeof(Digest))) {
        return;
    }

    saved_ = {reinterpret_cast<const Entry*>(bytes.data() + start),
              (bytes.size() - start) / sizeof(Entry)};
    used_ = std::vector<std::atomic<bool>>(saved_.size());
}

Content DigestMemo::content_of(const Path& path, const FileStatus& status) {
    if (std::optional<Content> known = recall(status)) {
        return std::move(*known);
    }

    std::unique_lock turn(hashing_[status.identity.inode % hashing_.size()], std::defer_lock);
    if (status.identity.size >= large_file) {
        turn.lock();
        if (std::optional<Content> known = recall(status)) {
            return std::move(*known);
        }
    }

    File file = File::open(path);
    const FileStatus& before = file.opened_status();
    const bool settled = before.identity.is_settled();
    Content content = Content::of_file(file);

    // A write during the reading would pair this identity with a mixture of old and new bytes.
    if (settled && file.status().identity == before.identity) {
        vouch(path, before, content.sha256);
    }
    return content;
}

std::optional<Content> DigestMemo::recall(const FileStatus& status) {
    const auto saved = std::ranges::lower_bound(saved_, status.identity, {}, &Entry::identity);
    if (saved != saved_.end() && saved->identity == status.identity) {
        used_[static_cast<std::size_t>(saved - saved_.begin())].store(true,
                                                                      std::memory_order_relaxed);
        return file_content(status, saved->sha256);
    }

    const std::lock_guard guard(mutex_);
    const auto learnt = learnt_.find(inode_of(status.identity));
    if (learnt != learnt_.end() && learnt->second.identity == status.identity) {
        return file_content(status, learnt->second.sha256);
    }
    return std::nullopt;
}

void DigestMemo::vouch(const Path& path, const FileStatus& status, const Digest& sha256) {
    const std::lock_guard guard(mutex_);
    learnt_[inode_of(status.identity)] = {status.identity, sha256};
    devices_.try_emplace(status.identity.device, path);
}

bool DigestMemo::holds(const Path& path, const Content& expected) {
    if (expected.kind == ContentKind::file) {
        return holds_file(path, expected.as_member({}));
    }

    const auto holds_member = [&](const Member& member) {
        const Path inner = path / member.path;
        return member.kind == ContentKind::file ? holds_file(inner, member)
                                                : status_of(inner, Links::refuse).is_directory();
    };
    return status_of(path, Links::refuse).is_directory() &&
           list_below(path).size() == expected.members.size() &&
           std::ranges::all_of(expected.members, holds_member);
}

bool DigestMemo::holds_file(const Path& path, const Member& expected) {
    const FileStatus status = status_of(path, Links::refuse);
    if (!status.is_file() || status.identity.size != expected.size ||
        status.executable != expected.executable) {
        return false;
    }
    return expected.size == 0 || content_of(path, status).sha256 == expected.sha256;
}

std::vector<DigestMemo::Entry> DigestMemo::entries_to_save() const {
    const auto unused = std::ranges::count_if(used_, [](const auto& used) { return !used; });
    const bool keep_unused = static_cast<std::size_t>(unused) <= most_unused_entries;

    std::vector<Entry> entries;
    entries.reserve(saved_.size() + learnt_.size());
    for (std::size_t i = 0; i < saved_.size(); ++i) {
        if ((keep_unused || used_[i]) && !learnt_.contains(inode_of(saved_[i].identity))) {
            entries.push_back(saved_[i]);
        }
    }

    const auto kept = static_cast<std::ptrdiff_t>(entries.size());
    for (const auto& [inode, entry] : learnt_) {
        entries.push_back(entry);
    }
    std::ranges::inplace_merge(entries, entries.begin() + kept, {}, &Entry::identity);
    return entries;
}

void DigestMemo::save(const std::optional<Path>& synced) {
    try {
        write(synced);
    } catch (const Error&) {
        // A root that is read-only or full costs only the time to hash its files again.
        return;
    }
}

void DigestMemo::write(const std::optional<Path>& synced) {
    const std::lock_guard guard(mutex_);
    if (learnt_.empty() || file_.empty()) {
        return;
    }

    // Power loss can keep a file's identity and lose its bytes, so the bytes are synced first.
    if (synced) {
        devices_.erase(status_of(*synced).identity.device);
    }
    for (const auto& [device, path] : devices_) {
        if (status_of(path).identity.device == device) {
            sync_file_system(path);
        } else {
            std::erase_if(learnt_, [&](const auto& entry) { return entry.first.first == device; });
        }
    }
    devices_.clear();

    const std::vector<Entry> entries = entries_to_save();
    const std::string_view bytes(reinterpret_cast<const char*>(entries.data()),
                                 entries.size() * sizeof(Entry));
    std::string text(memo_header);
    text += Digest::of(bytes).hex();
    text += bytes;

    // Its checksum shows a torn file, so it need not be synced itself.
    publish_file(file_, text, {.replace = true, .durable = false});
}

}  // namespace tenon::cache
