#include "tenon/cache/payload.hpp"

#include "tenon/sdk/directory.hpp"

namespace tenon::cache {

Access retained_access(bool executable) {
    return executable ? Access::read_only_executable : Access::read_only;
}

void link_retained_file(DigestMemo& memo, const Path& from, const Path& to, std::uint64_t size) {
    const FileStatus before = size >= DigestMemo::large_file ? status_of(from) : FileStatus();
    const std::optional<Content> known = before.is_file() ? memo.recall(before) : std::nullopt;

    if (!try_link(from, to)) {
        File original = File::open(from, Links::refuse);
        copy_file(original, to, retained_access(original.opened_status().executable));
        return;
    }

    // Linking changes the file's ctime, and so its identity, but nothing else.
    if (known) {
        const FileStatus after = status_of(to);
        FileIdentity expected = before.identity;
        expected.changed_ns = after.identity.changed_ns;
        if (after.identity == expected) {
            memo.vouch(to, after, known->sha256);
        }
    }
}

void link_retained(DigestMemo& memo, const Path& from, const Path& to, const Content& content) {
    for_each_file_at(to, content, [&](const std::string& path, const Member& file) {
        link_retained_file(memo, from.string() + path, to.string() + path, file.size);
    });
}

void copy_retained(DigestMemo& memo, const Path& from, const Path& to, const Content& content) {
    for_each_file_at(to, content, [&](const std::string& path, const Member& file) {
        const Path copy = to.string() + path;
        File original = File::open(from.string() + path, Links::refuse);
        copy_file(original, copy, retained_access(file.executable));

        // The copy is known only if the original was known, and stayed so while it was read.
        const std::optional<Content> known =
            file.size >= DigestMemo::large_file ? memo.recall(original.status()) : std::nullopt;
        if (known) {
            memo.vouch(copy, status_of(copy), known->sha256);
        }
    });
}

void vouch_for_retained(DigestMemo& memo, const Path& path, const Content& content) {
    for (const Member& file : content.files_at(path.string())) {
        if (file.size >= DigestMemo::large_file) {
            memo.vouch(file.path, status_of(file.path), file.sha256);
        }
    }
}

void for_each_file_at(const Path& to, const Content& content,
                      const std::function<void(const std::string&, const Member&)>& place) {
    if (content.kind == ContentKind::file) {
        place("", content.as_member({}));
        return;
    }

    // In byte order a directory comes before all that it holds.
    make_directory(to);
    for (const Member& member : content.members) {
        if (member.kind == ContentKind::directory) {
            make_directory(to / member.path);
        } else {
            place('/' + member.path, member);
        }
    }
}

}  // namespace tenon::cache
