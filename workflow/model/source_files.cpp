#include "tenon/workflow/model/source_files.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::workflow {
namespace {

/// Many cases may each miss a file, and each would be compared with every name.
constexpr std::size_t most_names_compared = 1000;

constexpr std::array expression_starts = {"inputs.", "axes.", "nodes.", "{{"};

std::vector<std::string> names_to_compare(const Path& folder) {
    std::vector<std::string> names;
    if (status_of(folder).is_directory()) {
        for (DirectoryEntry& entry : list_directory(folder)) {
            names.push_back(std::move(entry.name));
        }
    }
    if (names.size() > most_names_compared) {
        names.clear();
    }
    return names;
}

std::string hint_for_missing(std::string_view written, const Path& missing,
                             const std::vector<std::string>& names_beside) {
    if (status_of(missing, Links::refuse).exists()) {
        return "it is a link that leads nowhere";
    }
    if (written.starts_with('~') || written.starts_with('$')) {
        return "no shell expands a path here: write it out, or make it an input of type file";
    }
    if (written.find('\\') != std::string_view::npos) {
        return "separate folders with /";
    }
    if (written.find('*') != std::string_view::npos) {
        return "a pattern goes in an axis, as {glob: ...}; all(axes.<name>) is then all its files";
    }

    std::string near_miss = near_miss_hint(missing.filename().string(), names_beside);
    if (!near_miss.empty()) {
        return near_miss;
    }

    const auto starts_it = [&](std::string_view start) { return written.starts_with(start); };
    if (std::ranges::any_of(expression_starts, starts_it)) {
        return "an expression stands between ${{ and }}";
    }
    return fmt::format("it was looked for at {}", missing.string());
}

}  // namespace

Path SourceFiles::location(const std::string& path) const {
    if (path == ".") {
        return root_;
    }
    return path.starts_with('/') ? Path(path) : root_ / path;
}

std::string SourceFiles::joined(std::string_view directory, std::string_view path) const {
    const std::string whole =
        path.starts_with('/') ? std::string(path) : fmt::format("{}/{}", directory, path);

    Path result = whole.starts_with('/') ? "/" : "";
    for (const std::string_view part : split(whole, '/')) {
        if (part.empty() || part == ".") {
            continue;
        }
        // After a link, ".." leads somewhere else than the text suggests.
        const bool steps_back = part == ".." && result.has_relative_path() &&
                                !result.filename_is_dot_dot() &&
                                status_of(location(result.string()), Links::refuse).is_directory();
        if (steps_back) {
            result = result.parent_path();
        } else {
            result /= std::string(part);
        }
    }
    return result.empty() ? "." : result.string();
}

const Source& SourceFiles::require(std::string_view directory, std::string_view path) const {
    if (path.empty() || path.find('\0') != std::string_view::npos) {
        throw Error("INVALID_VALUE", "a path cannot be empty or hold a zero byte",
                    "write the path of a file, from the document's folder");
    }

    std::string key(directory);
    key += '\0';
    key += path;

    const std::lock_guard lock(mutex_);
    auto known = sources_.find(key);
    if (known == sources_.end()) {
        Source source{.path = joined(directory, path)};
        source.type = status_of(location(source.path)).type;
        known = sources_.emplace(std::move(key), std::move(source)).first;
    }

    const Source& source = known->second;
    if (source.type == FileType::missing) {
        refuse_missing(path, source.path);
    }
    if (source.type == FileType::other) {
        throw Error("INVALID_VALUE", fmt::format("'{}' is neither a file nor a directory", path),
                    "a pipe, a socket or a device cannot be a source");
    }
    return source;
}

void SourceFiles::refuse_missing(std::string_view written, const std::string& path) const {
    const Path missing = location(path);
    const Path folder = missing.parent_path();
    if (!listings_.contains(folder)) {
        listings_[folder] = names_to_compare(folder);
    }

    const std::string hint = hint_for_missing(written, missing, listings_[folder]);
    throw Error("MISSING_FILE", fmt::format("there is no file '{}'", written), valid_utf8(hint));
}

std::string directory_of(const std::string& path) {
    const Path parent = Path(path).parent_path();
    return parent.empty() ? "." : parent.string();
}

}  // namespace tenon::workflow
