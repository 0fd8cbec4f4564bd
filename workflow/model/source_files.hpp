#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tenon/sdk/file.hpp"

namespace tenon::workflow {

/// A source that exists.
struct Source {
    std::string path;  ///< From the top document's folder, or absolute.
    FileType type = FileType::file;
};

/// Finds the source that a document means by a path, which it holds at a JSON pointer.
using FindSource = std::function<const Source&(std::string_view pointer, std::string_view path)>;

/// The sources of one workflow. Each is looked at once. Safe to use from many threads.
class SourceFiles {
public:
    explicit SourceFiles(Path root) : root_(std::move(root)) {}

    /// The top document's folder, resolved.
    const Path& root() const { return root_; }

    /// The absolute form of a source's path.
    Path location(const std::string& path) const;

    /// `path`, which is written from `directory`, as seen from the root and with no needless part.
    std::string joined(std::string_view directory, std::string_view path) const;

    /// The same for a file or directory that must exist. Throws MISSING_FILE with no place.
    const Source& require(std::string_view directory, std::string_view path) const;

private:
    [[noreturn]] void refuse_missing(std::string_view written, const std::string& path) const;

    Path root_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string, Source> sources_;
    mutable std::map<Path, std::vector<std::string>> listings_;
};

/// The folder of a source, which is "." for one beside the top document.
std::string directory_of(const std::string& path);

}  // namespace tenon::workflow
