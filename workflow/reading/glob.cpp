#include <fnmatch.h>

#include <algorithm>
#include <clocale>
#include <set>

#include "tenon/sdk/text.hpp"
#include "tenon/workflow/reading/source_filter.hpp"

namespace tenon::workflow {
namespace {

/// Wildcards stand for characters, not bytes, whatever the locale of the process.
bool name_matches(const std::string& name, const std::string& pattern) {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (character_count(name) == name.size()) {
        return ::fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0;
    }

    const locale_t previous = uselocale(utf8);
    const bool matches = ::fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0;
    uselocale(previous);
    return matches;
}

class GlobWalk {
public:
    GlobWalk(Path base, const std::string& pattern, const Excluded& excluded)
        : base_(std::move(base)), filter_(excluded) {
        for (const std::string_view part : split(pattern, '/')) {
            parts_.emplace_back(part);
        }
        if (parts_.back() == "**") {
            parts_.emplace_back("*");
        }
    }

    /// Matches the parts from `index` on, below `prefix`, which is empty or ends with a slash.
    void walk(const std::string& prefix, std::size_t index) {
        // With several `**`, a directory is reached in a number of ways that grows with its depth.
        if (index == parts_.size() || !walked_.emplace(prefix, index).second) {
            return;
        }

        const std::string& part = parts_[index];
        if (part == "**") {
            walk_any_depth(prefix, index);
        } else if (part.find_first_of(glob_characters) != std::string::npos) {
            walk_matches(prefix, index);
        } else {
            walk_named(prefix, index);
        }
    }

    std::vector<std::string> take_sorted() {
        std::ranges::sort(matches_);
        matches_.erase(std::unique(matches_.begin(), matches_.end()), matches_.end());
        return std::move(matches_);
    }

private:
    Path locate(const std::string& prefix) const {
        return prefix.starts_with('/') ? Path(prefix) : base_ / prefix;
    }

    void walk_any_depth(const std::string& prefix, std::size_t index) {
        walk(prefix, index + 1);

        const Path directory = locate(prefix);
        for (const DirectoryEntry& entry : filter_.list(directory)) {
            if (entry.type == FileType::directory && !entry.name.starts_with('.')) {
                enter(prefix, entry, index);
            }
        }
    }

    void walk_matches(const std::string& prefix, std::size_t index) {
        const Path directory = locate(prefix);
        for (const DirectoryEntry& entry : filter_.list(directory)) {
            if (!name_matches(entry.name, parts_[index])) {
                continue;
            }
            if (index + 1 == parts_.size()) {
                add_if_file(directory, prefix, entry);
            } else if (entry.type != FileType::file) {
                enter(prefix, entry, index + 1);
            }
        }
    }

    /// The user named this directory, so it may be one that is also an output root.
    void walk_named(const std::string& prefix, std::size_t index) {
        const Path directory = locate(prefix);
        const std::string& name = parts_[index];
        const DirectoryEntry entry{name, status_of(directory / name, Links::refuse).type};
        if (filter_.is_state(directory, entry)) {
            return;
        }

        if (index + 1 == parts_.size()) {
            add_if_file(directory, prefix, entry);
        } else if (status_of(directory / name).is_directory()) {
            walk(prefix + name + '/', index + 1);
        }
    }

    void enter(const std::string& prefix, const DirectoryEntry& entry, std::size_t index) {
        const Path directory = locate(prefix) / entry.name;
        if (status_of(directory).is_directory() && filter_.may_enter(directory, entry.type)) {
            walk(prefix + entry.name + '/', index);
        }
    }

    void add_if_file(const Path& directory, const std::string& prefix,
                     const DirectoryEntry& entry) {
        if (source_type(directory, entry) == FileType::file) {
            require_utf8_path(base_, matches_.emplace_back(prefix + entry.name));
        }
    }

    Path base_;
    SourceFilter filter_;
    std::vector<std::string> parts_;
    std::set<std::pair<std::string, std::size_t>> walked_;
    std::vector<std::string> matches_;
};

}  // namespace

std::vector<std::string> match_glob(const Path& base, const std::string& pattern,
                                    const Excluded& excluded) {
    GlobWalk walk(base.empty() ? "." : base, pattern, excluded);
    walk.walk("", 0);
    return walk.take_sorted();
}

std::string glob_directory(const std::string& pattern) {
    const std::size_t last_slash = pattern.rfind('/', pattern.find_first_of(glob_characters));
    return pattern.substr(0, last_slash + 1);
}

}  // namespace tenon::workflow
