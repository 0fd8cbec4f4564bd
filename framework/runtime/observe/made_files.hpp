#pragma once

#include <set>
#include <string>
#include <string_view>

#include "tenon/runtime/observe/sighting.hpp"
#include "tenon/runtime/observe/system_calls.hpp"

namespace tenon::runtime {

using PathSet = std::set<std::string, std::less<>>;

/// Whether the path is one of the places, or lies below one.
bool lies_in_any(std::string_view path, const PathSet& places);

/// What a step has itself made outside its own directories. Its scratch is nothing that it depends
/// on. What it makes only when that is missing, as with a download, it would read next time.
class MadeFiles {
public:
    /// A file, a link, or a directory that was moved there with all that it holds.
    void add(const std::string& path) { files_.insert(path); }

    /// An empty directory. Others may put files there, so what it holds is observed as usual.
    void add_directory(const std::string& path) { directories_.insert(path); }

    /// The step looked for this in vain.
    void add_sought(const std::string& path) { sought_.insert(path); }

    bool holds(std::string_view path) const { return lies_in_any(path, files_); }

    const PathSet& directories() const { return directories_; }

    /// For a path that it `holds`.
    void note(Use use, const std::string& path);

    /// Once the step has ended: drops the sightings of its scratch, and adds what it left behind.
    void settle(Sightings& sightings) const;

private:
    PathSet files_;
    PathSet directories_;
    PathSet sought_;
    PathSet read_back_;  ///< What it read in the places that it had sought.
};

}  // namespace tenon::runtime
