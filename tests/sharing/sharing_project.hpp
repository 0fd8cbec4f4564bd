#pragma once

#include <string>
#include <vector>

#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

using Words = std::vector<std::string>;

/// A project with one run. Its node `make` has the cases n=1 and n=2, each with the file `out` and
/// the directory `tree`.
class SharingProject : public Project {
public:
    SharingProject();

    /// Runs that node over other axes, written as a YAML map that has `n`, and with further keys.
    Path run_over(const std::string& axes, const std::string& node_keys = {}) const;

    /// "ok", or the exit status with the code and the path of the first fault, as in
    /// "1 FILE_CHANGED results.csv". A path in the project is given from its top.
    std::string outcome(Words arguments) const;

    /// The reply with --json. The test ends unless the command succeeds.
    json::value reply_to(Words arguments) const;

    /// Makes NAME.pem and NAME.pub.
    void make_key(const std::string& name) const;

    /// Replaces the first occurrence, in this name of the file alone.
    void edit(const Path& file, const std::string& from, const std::string& to) const;

    /// Replaces text in all records, and renews the digests of what changed and then the seal, as
    /// someone would who can write to the run.
    void rewrite(const Path& run, const std::string& from, const std::string& to) const;

    /// Every name below a folder with the time of its last change.
    std::string state_of(const std::string& folder) const;

    const std::string latest = "outputs/latest";
};

}  // namespace tenon::test
