#include <algorithm>

#include "tenon/workflow/reading/source_filter.hpp"

namespace tenon::workflow {
namespace {

class SourceDirectoryWalk {
public:
    explicit SourceDirectoryWalk(const Excluded& excluded) : filter_(excluded) {}

    void walk(const Path& directory, const std::string& prefix) {
        const FileIdentity identity = status_of(directory).identity;
        refuse_loop(directory, identity);
        ancestors_.push_back(identity);

        for (const DirectoryEntry& entry : filter_.list(directory)) {
            require_utf8_path(directory, entry.name);

            const FileType type = source_type(directory, entry);
            if (type == FileType::file) {
                entries_.push_back({.name = prefix + entry.name, .type = type});
            } else if (type != FileType::directory) {
                refuse_source(directory / entry.name, "is neither a file nor a directory",
                              "move pipes, sockets and devices out of a source directory");
            } else if (filter_.may_enter(directory / entry.name, entry.type)) {
                entries_.push_back({.name = prefix + entry.name, .type = type});
                walk(directory / entry.name, prefix + entry.name + '/');
            }
        }
        ancestors_.pop_back();
    }

    std::vector<DirectoryEntry> take() { return std::move(entries_); }

private:
    void refuse_loop(const Path& directory, const FileIdentity& identity) const {
        const auto is_this = [&](const FileIdentity& other) {
            return is_same_file(identity, other);
        };

        if (std::ranges::any_of(ancestors_, is_this)) {
            refuse_source(directory, "leads back to a directory that holds it",
                          "remove the link that makes the loop");
        }
    }

    SourceFilter filter_;
    std::vector<FileIdentity> ancestors_;
    std::vector<DirectoryEntry> entries_;
};

}  // namespace

std::vector<DirectoryEntry> list_source_directory(const Path& directory, const Excluded& excluded) {
    SourceDirectoryWalk walk(excluded);
    walk.walk(directory, "");
    return walk.take();
}

}  // namespace tenon::workflow
