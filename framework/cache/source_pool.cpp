#include "tenon/cache/source_pool.hpp"

#include "tenon/cache/payload.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/file_lock.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::cache {

SourcePool::SourcePool(const evidence::OutputRoot& root, Surroundings& surroundings)
    : directory_(root.source_pool()),
      lock_(File::append(root.source_pool_lock())),
      surroundings_(surroundings) {
    lock(lock_, LockKind::shared);
    make_directory(directory_);
}

const Content& SourcePool::retain(const std::string& source) {
    std::unique_lock guard(mutex_);
    Retained& retained = retained_[source];
    guard.unlock();

    const std::lock_guard turn(retained.taking);
    if (!retained.content) {
        retained.content = surroundings_.source_content(
            source, [this](const Path& file, const FileStatus& status) {
                return retain_file(file, status);
            });
    }
    return *retained.content;
}

void SourcePool::place(const Content& content, const Path& destination) {
    for_each_file_at(destination, content, [&](const std::string& path, const Member& file) {
        link_retained_file(surroundings_.memo(), copy_of(file.sha256, file.executable),
                           destination.string() + path, file.size);
    });
}

Content SourcePool::retain_file(const Path& original, const FileStatus& status) {
    DigestMemo& memo = surroundings_.memo();

    // The copy may have been damaged through any run that links to it.
    Content content = memo.content_of(original, status);
    if (memo.holds(copy_of(content.sha256, content.executable), content)) {
        return content;
    }
    return take_copy(original);
}

Content SourcePool::take_copy(const Path& original) {
    DigestMemo& memo = surroundings_.memo();

    File file = File::open(original);
    const Path temporary = directory_ / temporary_name();
    copy_file(file, temporary, retained_access(file.opened_status().executable));

    // Unless the original is known and stayed as it was, only the copy can say what was copied.
    const bool unchanged = file.status().identity == file.opened_status().identity;
    const std::optional<Content> known =
        unchanged ? memo.recall(file.opened_status()) : std::nullopt;
    Content content = known ? *known : Content::of_path(temporary);

    const Path copy = copy_of(content.sha256, content.executable);
    rename_path(temporary, copy);
    vouch_for_retained(memo, copy, content);
    return content;
}

Path SourcePool::copy_of(const Digest& sha256, bool executable) const {
    // The permissions belong to the inode, so the same bytes may need two.
    return directory_ / (sha256.hex() + (executable ? ".x" : ""));
}

std::uint64_t SourcePool::sweep(const evidence::OutputRoot& root) {
    if (!status_of(root.source_pool()).is_directory()) {
        return 0;
    }

    // A live run may have retained a source that it has yet to link to.
    const File pool_lock = File::append(root.source_pool_lock());
    if (!try_lock(pool_lock, LockKind::exclusive)) {
        return 0;
    }

    std::uint64_t freed = 0;
    for (const DirectoryEntry& entry : list_directory(root.source_pool())) {
        const Path copy = root.source_pool() / entry.name;
        const FileStatus status = status_of(copy, Links::refuse);
        if (status.links == 1) {
            remove_tree(copy);
            freed += status.identity.size;
        }
    }
    return freed;
}

}  // namespace tenon::cache
