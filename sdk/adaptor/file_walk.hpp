#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tenon/sdk/include_search.hpp"

namespace tenon {

/// Visits files that pull in further files: each once, to any depth, also where they form a ring.
///
///     FileWalk walk(search.main());
///     while (const std::optional<ModelFile> file = walk.next()) {
///         for (const std::string& link : links_in(*file->location)) {
///             walk.add(follow_link(search, *file, link, "/model"));
///         }
///     }
class FileWalk {
public:
    explicit FileWalk(const ModelFile& first) { add(first); }

    void add(const ModelFile& file);

    /// A file that has a location. Nothing once all have been visited.
    std::optional<ModelFile> next();

    /// False if a file was passed over because the node that makes it has yet to run.
    bool is_complete() const { return is_complete_; }

private:
    std::set<std::string> seen_;
    std::vector<ModelFile> pending_;
    bool is_complete_ = true;
};

}  // namespace tenon
