#pragma once

#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "tenon/evidence/read_record.hpp"
#include "tenon/evidence/seal.hpp"
#include "tenon/host/verified_run.hpp"
#include "tenon/host/verify/inode_reader.hpp"
#include "tenon/sdk/content.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::host {

/// Each takes a path from the folder.
struct FolderRules {
    using Rule = std::function<bool(std::string_view path)>;

    Rule is_left_out;  ///< A directory that is not entered.
    Rule is_unsealed;  ///< A file that may be there though the seal does not list it.
    Rule is_record;    ///< A file whose text is kept.

    /// A file that is neither read nor accounted for, and can never be sealed.
    Rule is_passed_over = [](std::string_view) { return false; };
};

/// What lies in the top of a run, or in one case's directory, read once and held against the seal.
///
/// Records then account for the files, so that a line added to the seal does not make a file
/// evidence. Arguments are paths from the folder; faults name paths from the run.
class SealedFolder {
public:
    /// `prefix` is empty or ends with a slash, and starts each path in `sealed`.
    SealedFolder(const OpenDirectory& directory, std::string prefix,
                 std::span<const evidence::SealedFile> sealed, const FolderRules& rules,
                 InodeReader& reader);

    /// Each file that is changed, missing, added or unreadable.
    const std::vector<Fault>& damage() const { return damage_; }

    const Path& directory() const { return directory_; }

    std::string run_path(std::string_view path) const { return prefix_ + std::string(path); }

    bool has_file(std::string_view path) const;

    /// Accounts for a file. Throws FILE_MISSING.
    const FileBytes& require(std::string_view path);

    /// The same for a record, which it parses. Throws INVALID_RECORD too.
    template <class Record>
    Record read(std::string_view path) {
        return evidence::parse_record_file<Record>(*require(path).text, run_path(path));
    }

    /// These account for what a record describes. They throw RECORD_MISMATCH if it differs.
    void require_digest(std::string_view path, const Digest& sha256, std::string_view record);
    void require_content(const std::string& path, const Content& content, std::string_view record);

    /// Throws FILE_ADDED for each file that nothing has accounted for.
    void refuse_unaccounted() const;

    /// Appends what has been accounted for.
    void list_accounted(std::vector<VerifiedEntry>& entries) const;

private:
    struct Entry {
        std::string path;
        FileType type = FileType::missing;
        FileBytes bytes;
        bool is_empty_directory = false;
        bool is_put_off = false;  ///< A large file, which is read once all are known.
        bool accounted = false;
        bool unreadable = false;
    };

    bool read_directory(const OpenDirectory& directory, const std::string& inner,
                        const FolderRules& rules, InodeReader& reader);
    void read_large_files(const OpenDirectory& directory, const FolderRules& rules,
                          InodeReader& reader);
    void read_file(Entry& entry, const OpenDirectory& directory, const OpenDirectory::Entry& file,
                   const InodeReader::Wish& wish, InodeReader& reader);
    void compare_with(std::span<const evidence::SealedFile> sealed, const FolderRules& rules);
    void compare_file(const Entry& entry, const Digest& sha256);
    void note_unsealed(const Entry& entry, const FolderRules& rules);
    std::size_t index_of(std::string_view path, FileType type) const;
    Entry& account_for(std::string_view path, FileType type);
    void require_member(const Member& member, const std::string& path, std::string_view record);

    std::string prefix_;
    Path directory_;
    std::vector<Entry> entries_;  ///< In byte order of path.

    std::mutex damage_mutex_;
    std::vector<Fault> damage_;
};

}  // namespace tenon::host
