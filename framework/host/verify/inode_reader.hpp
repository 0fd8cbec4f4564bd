#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::host {

struct FileBytes {
    Digest sha256;
    std::shared_ptr<const std::string> text;  ///< If it was asked for.
};

/// Reads files, and one that has many names only once. It follows no link, and remembers nothing
/// beyond its own life. Safe to use from many threads.
class InodeReader {
public:
    /// `status` is the file's own.
    FileBytes read(const Path& path, const FileStatus& status, bool wants_text);

private:
    struct Known {
        std::mutex reading;
        std::optional<FileBytes> bytes;
    };

    std::mutex mutex_;
    std::map<FileIdentity, Known> known_;
};

}  // namespace tenon::host
