#pragma once

#include "tenon/cache/digest_memo.hpp"

// Placing retained files and directories. The destination's parent must exist, and the destination
// must not. The memo keeps its knowledge of large files, so that none is hashed twice.

namespace tenon::cache {

/// Permissions for a retained file.
Access retained_access(bool executable);

/// Gives a retained file a further name, or copies it where it can have none.
void link_retained_file(DigestMemo& memo, const Path& from, const Path& to, std::uint64_t size);

/// The same for a file or a whole directory.
void link_retained(DigestMemo& memo, const Path& from, const Path& to, const Content& content);

/// Makes a copy that shares no inode with the original, which must hold that content.
void copy_retained(DigestMemo& memo, const Path& from, const Path& to, const Content& content);

/// Tells the memo the digests of the large files of a payload that has just been written.
void vouch_for_retained(DigestMemo& memo, const Path& path, const Content& content);

/// Makes the directories of a payload at `to`, and calls `place(path, member)` for each file, where
/// `path` is "" for a lone file and otherwise starts with a slash.
void for_each_file_at(const Path& to, const Content& content,
                      const std::function<void(const std::string&, const Member&)>& place);

}  // namespace tenon::cache
