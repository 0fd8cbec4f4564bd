#pragma once

#include <optional>
#include <string>

#include "tenon/evidence/node_records.hpp"
#include "tenon/evidence/shared_files.hpp"
#include "tenon/runtime/secrets.hpp"

namespace tenon::runtime {

/// Writes one stream of a step to its log as it arrives, masked and digested on the way, in
/// constant memory. The file is made by the first byte.
class LogCapture {
public:
    LogCapture(Path path, const Secrets& secrets) : path_(std::move(path)), secrets_(secrets) {}

    const Path& path() const { return path_; }

    void take(std::string_view bytes);

    /// Closes the log. One that stayed empty becomes a link to a shared empty file.
    evidence::FileRecord finish(evidence::SharedFiles& shared);

private:
    void write(std::string_view bytes);

    Path path_;
    const Secrets& secrets_;
    std::string pending_;
    std::optional<File> file_;
    std::optional<Hasher> hasher_;
    std::uint64_t size_ = 0;
    bool is_torn_ = false;  ///< A write has failed, and may have left a part of its bytes.
};

}  // namespace tenon::runtime
