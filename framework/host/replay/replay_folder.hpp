#pragma once

#include <optional>
#include <string>

#include "tenon/sdk/path.hpp"

namespace tenon::host {

/// Where a replay works, and keeps the cases that differ. Whatever it made and is empty goes when
/// this object ends.
class ReplayFolder {
public:
    /// Without `chosen` it is a private folder in the system's temporary directory. Throws
    /// BAD_USAGE for one that is not empty, and RESERVED_DESTINATION.
    ReplayFolder(const std::optional<Path>& chosen, const std::optional<Path>& work_dir);
    ReplayFolder(const ReplayFolder&) = delete;
    ReplayFolder& operator=(const ReplayFolder&) = delete;
    ~ReplayFolder();

    const Path& directory() const { return directory_; }

    const Path& work_root() const { return work_root_; }

    Path case_directory(const std::string& node_id) const { return directory_ / node_id; }

private:
    Path directory_;
    Path work_root_;
    bool is_own_ = true;
};

}  // namespace tenon::host
