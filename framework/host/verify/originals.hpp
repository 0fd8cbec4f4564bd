#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "tenon/cache/surroundings.hpp"
#include "tenon/host/verified_run.hpp"

namespace tenon::host {

/// The folder that holds the run's document: the one named, or else the one that the run records,
/// which is not looked at.
cache::Surroundings::Sources place_of_originals(const VerifiedRun& run,
                                                const std::optional<Path>& named);

/// Throws BAD_USAGE if --sources names what is not a directory.
void require_folder_of_sources(const std::optional<Path>& named);

/// Which originals may be looked at. A run can name any file, and even whether that exists is not
/// for a stranger to learn.
enum class Reach {
    nowhere,
    folder,  ///< Those below the document's folder, and behind no link.
    anywhere,
};

/// The user's own source files, as they are now. Each is hashed once, and only if it is asked
/// for. Safe to use from many threads.
class Originals {
public:
    Originals(cache::Surroundings::Sources sources, Reach reach);

    Path locate(const std::string& source) const { return surroundings_.locate(source); }

    /// SOURCE_UNREAD, SOURCE_MISSING or SOURCE_CHANGED, unless the original of this input is as it
    /// was recorded. `need` completes "it is needed because".
    std::optional<Fault> compare(const evidence::InputRecord& input, std::string_view need);

private:
    struct Hashed {
        std::once_flag once;
        bool is_in_reach = false;
        std::optional<Digest> sha256;
        std::string failure;
    };

    const Hashed& hash(const std::string& source);
    bool is_in_reach(const std::string& source) const;

    const Reach reach_;
    cache::DigestMemo empty_memo_;
    cache::Surroundings surroundings_;

    std::mutex mutex_;
    std::map<std::string, Hashed> hashed_;
};

}  // namespace tenon::host
