#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "tenon/cache/surroundings.hpp"
#include "tenon/evidence/node_records.hpp"

namespace tenon::host {

/// The user's own source files, as they are now. Each is hashed once, and only if it is asked
/// for. Safe to use from many threads.
class Originals {
public:
    explicit Originals(cache::Surroundings::Sources sources);

    Path locate(const std::string& source) const { return surroundings_.locate(source); }

    /// SOURCE_MISSING or SOURCE_CHANGED, unless the original of this input is as it was recorded.
    /// `need` completes "it is needed because".
    std::optional<Fault> compare(const evidence::InputRecord& input, std::string_view need);

private:
    struct Hashed {
        std::once_flag once;
        std::optional<Digest> sha256;
        std::string failure;
    };

    const Hashed& hash(const std::string& source);

    cache::DigestMemo empty_memo_;
    cache::Surroundings surroundings_;

    std::mutex mutex_;
    std::map<std::string, Hashed> hashed_;
};

}  // namespace tenon::host
