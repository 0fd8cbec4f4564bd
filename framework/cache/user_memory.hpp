#pragma once

#include <functional>
#include <string>

#include "tenon/sdk/path.hpp"

namespace tenon::cache {

/// Remembers what was learnt by running a file (a plugin's declaration, an application's version)
/// for as long as the file keeps its identity. It lives in the user's cache directory, since it is
/// needed before any output root exists. Without a writable one, nothing is remembered.
class UserMemory {
public:
    UserMemory();

    /// The remembered answer to a question about the file, or else what `find_out` returns.
    /// `afresh` ignores what is remembered. An empty answer may be a mishap, and is not kept.
    std::string recall(const Path& file, const std::string& question,
                       const std::function<std::string()>& find_out, bool afresh = false) const;

private:
    void keep(const Path& record, const std::string& text) const;

    Path directory_;
};

}  // namespace tenon::cache
