#include "tenon/host/verify/sealed_folder.hpp"

#include <algorithm>
#include <climits>

#include <fmt/format.h>

#include "tenon/evidence/node_records.hpp"
#include "tenon/host/verify/findings.hpp"
#include "tenon/sdk/parallel.hpp"

namespace tenon::host {
namespace {

/// Files larger than this are worth threads of their own.
constexpr std::uint64_t largest_small_file = 512UL << 10;

std::string_view type_phrase(FileType type) {
    switch (type) {
        case FileType::directory:
            return "a directory";
        case FileType::link:
            return "a link";
        case FileType::other:
            return "a special file";
        default:
            return "a file";
    }
}

Fault missing_file(const std::string& path) {
    return file_fault("FILE_MISSING", path, "is missing");
}

Fault added_file(const std::string& path, FileType type) {
    return file_fault(
        "FILE_ADDED", path,
        fmt::format("has been added: it is {} that the run does not record", type_phrase(type)));
}

}  // namespace

SealedFolder::SealedFolder(const OpenDirectory& directory, std::string prefix,
                           std::span<const evidence::SealedFile> sealed, const FolderRules& rules,
                           InodeReader& reader)
    : prefix_(std::move(prefix)), directory_(directory.path_of("")) {
    entries_.reserve(2 * sealed.size());
    read_directory(directory, "", rules, reader);
    read_large_files(directory, rules, reader);

    std::ranges::sort(entries_, {}, &Entry::path);
    compare_with(sealed, rules);
}

bool SealedFolder::has_file(std::string_view path) const {
    return index_of(path, FileType::file) < entries_.size();
}

const FileBytes& SealedFolder::require(std::string_view path) {
    return account_for(path, FileType::file).bytes;
}

void SealedFolder::require_digest(std::string_view path, const Digest& sha256,
                                  std::string_view record) {
    if (require(path).sha256 != sha256) {
        refuse_record(run_path(path), fmt::format("is not what {} records", record));
    }
}

void SealedFolder::require_content(const std::string& path, const Content& content,
                                   std::string_view record) {
    if (!evidence::stays_inside(path, content)) {
        refuse_record(run_path(record), fmt::format("names a path outside its folder: {}", path));
    }
    if (content.kind == ContentKind::file) {
        require_member(content.as_member({}), path, record);
        return;
    }

    if (Content::of_members(content.members) != content) {
        refuse_record(run_path(record),
                      fmt::format("gives {} a digest that its members do not have", path));
    }
    account_for(path, FileType::directory);
    for (const Member& member : content.members) {
        require_member(member, path + '/' + member.path, record);
    }
}

void SealedFolder::refuse_unaccounted() const {
    std::vector<Fault> faults;
    for (const Entry& entry : entries_) {
        // The layout's own directories may be empty, and copying may drop them.
        const bool is_stray_directory =
            entry.is_empty_directory && entry.path.find('/') != std::string::npos;
        if (!entry.accounted && (entry.type == FileType::file || is_stray_directory)) {
            faults.push_back(added_file(run_path(entry.path), entry.type));
        }
    }
    if (!faults.empty()) {
        throw Error(std::move(faults));
    }
}

void SealedFolder::list_accounted(std::vector<VerifiedEntry>& entries) const {
    for (const Entry& entry : entries_) {
        if (entry.accounted) {
            entries.push_back({run_path(entry.path), entry.bytes.sha256, entry.bytes.executable});
        }
    }
}

/// Returns whether it holds anything.
bool SealedFolder::read_directory(const OpenDirectory& directory, const std::string& inner,
                                  const FolderRules& rules, InodeReader& reader) {
    // No run can have been written so deep, and each level costs a descriptor and some stack.
    if (inner.size() > PATH_MAX) {
        throw Error(file_fault("LIMIT_EXCEEDED", run_path(inner.substr(0, inner.find('/'))),
                               "holds directories that are nested too deeply"));
    }

    const std::vector<OpenDirectory::Entry> listed = directory.list();
    for (const OpenDirectory::Entry& found : listed) {
        Entry entry{.path = inner + found.name, .type = found.type};

        // What is missing by now was a file that somebody was about to rename.
        const bool may_be_file = found.type == FileType::file || found.type == FileType::missing;
        if (may_be_file && rules.is_passed_over(entry.path)) {
            continue;
        }

        if (found.type == FileType::file) {
            read_file(entry, directory, found, {rules.is_record(entry.path), largest_small_file},
                      reader);
        } else if (found.type == FileType::directory && !rules.is_left_out(entry.path)) {
            entry.is_empty_directory = !read_directory(OpenDirectory(directory, found.name),
                                                       entry.path + '/', rules, reader);
        }
        entries_.push_back(std::move(entry));
    }
    return !listed.empty();
}

void SealedFolder::read_large_files(const OpenDirectory& directory, const FolderRules& rules,
                                    InodeReader& reader) {
    std::vector<Entry*> large;
    for (Entry& entry : entries_) {
        if (entry.is_put_off) {
            large.push_back(&entry);
        }
    }

    parallel_for(large.size(), large.size() > 1 ? allowed_cpus() : 1, [&](std::size_t index) {
        Entry& entry = *large[index];
        read_file(entry, directory, {{entry.path}}, {.text = rules.is_record(entry.path)}, reader);
    });
}

void SealedFolder::read_file(Entry& entry, const OpenDirectory& directory,
                             const OpenDirectory::Entry& file, const InodeReader::Wish& wish,
                             InodeReader& reader) {
    try {
        std::optional<FileBytes> bytes = reader.read(directory, file, wish);
        entry.is_put_off = !bytes;
        entry.bytes = std::move(bytes).value_or(FileBytes());
    } catch (const Error& error) {
        const std::lock_guard guard(damage_mutex_);
        entry.unreadable = true;
        damage_.push_back(error.fault());
    }
}

void SealedFolder::compare_with(std::span<const evidence::SealedFile> sealed,
                                const FolderRules& rules) {
    auto entry = entries_.begin();
    for (const evidence::SealedFile& file : sealed) {
        const std::string_view path = std::string_view(file.path).substr(prefix_.size());
        while (entry != entries_.end() && entry->path < path) {
            note_unsealed(*entry++, rules);
        }

        if (entry != entries_.end() && entry->path == path) {
            compare_file(*entry++, file.sha256);
        } else {
            damage_.push_back(missing_file(file.path));
        }
    }

    while (entry != entries_.end()) {
        note_unsealed(*entry++, rules);
    }
}

void SealedFolder::compare_file(const Entry& entry, const Digest& sha256) {
    if (entry.type != FileType::file) {
        damage_.push_back(
            file_fault("FILE_CHANGED", run_path(entry.path),
                       fmt::format("has been replaced by {}", type_phrase(entry.type))));
    } else if (!entry.unreadable && entry.bytes.sha256 != sha256) {
        damage_.push_back(file_fault("FILE_CHANGED", run_path(entry.path),
                                     "has changed: its digest is not the one in SHA256SUMS"));
    }
}

void SealedFolder::note_unsealed(const Entry& entry, const FolderRules& rules) {
    const bool is_allowed = entry.type == FileType::directory ||
                            (entry.type == FileType::file && rules.is_unsealed(entry.path));
    if (!is_allowed) {
        damage_.push_back(added_file(run_path(entry.path), entry.type));
    }
}

/// The number of entries if there is no such entry.
std::size_t SealedFolder::index_of(std::string_view path, FileType type) const {
    const auto found = std::ranges::lower_bound(
        entries_, path, {}, [](const Entry& entry) { return std::string_view(entry.path); });
    const bool matches = found != entries_.end() && found->path == path && found->type == type;
    return matches ? static_cast<std::size_t>(found - entries_.begin()) : entries_.size();
}

SealedFolder::Entry& SealedFolder::account_for(std::string_view path, FileType type) {
    const std::size_t index = index_of(path, type);
    if (index == entries_.size()) {
        throw Error(missing_file(run_path(path)));
    }
    entries_[index].accounted = true;
    return entries_[index];
}

void SealedFolder::require_member(const Member& member, const std::string& path,
                                  std::string_view record) {
    if (member.kind == ContentKind::directory) {
        account_for(path, FileType::directory);
        return;
    }

    const Entry& entry = account_for(path, FileType::file);
    if (entry.bytes.sha256 != member.sha256 || entry.bytes.size != member.size) {
        refuse_record(run_path(path), fmt::format("is not what {} records", record));
    }
    if (entry.bytes.executable != member.executable) {
        throw Error(file_fault("FILE_CHANGED", run_path(path),
                               fmt::format("has changed: it has {} its executable bit",
                                           member.executable ? "lost" : "gained")));
    }
}

}  // namespace tenon::host
