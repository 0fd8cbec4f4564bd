#include "tenon/host/verify/originals.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/host/case_finder.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::host {
namespace {

Fault unread_source(const std::string& source, std::string_view need) {
    return {
        .code = "SOURCE_UNREAD",
        .message = fmt::format("the source {} was not read; it is needed because {}", source, need),
        .hint =
            "`tenon verify` reads the originals of a run that you made. For another's, "
            "--sources DIR allows those below that folder and behind no link, and --trust "
            "allows any",
        .path = source};
}

bool holds_no_link(const Path& source) {
    return !status_of(source).is_directory() ||
           std::ranges::count(list_below(source), FileType::link, &DirectoryEntry::type) == 0;
}

}  // namespace

cache::Surroundings::Sources place_of_originals(const VerifiedRun& run,
                                                const std::optional<Path>& named) {
    const Path root = run.directory.parent_path();
    const Path recorded = (root / run.manifest.document).lexically_normal().parent_path();

    cache::Surroundings::Sources place{.folder = named ? resolved_path(*named) : recorded};
    if (!run.is_export) {
        place.excluded = {{root, (root / run.manifest.cache_dir).lexically_normal()}};
    }
    return place;
}

void require_folder_of_sources(const std::optional<Path>& named) {
    if (named && !status_of(*named).is_directory()) {
        throw Error("BAD_USAGE", fmt::format("--sources: {} is not a directory", named->string()));
    }
}

Originals::Originals(cache::Surroundings::Sources sources, Reach reach)
    : reach_(reach), surroundings_(std::move(sources), {}, empty_memo_) {}

std::optional<Fault> Originals::compare(const evidence::InputRecord& input, std::string_view need) {
    const Hashed& hashed = hash(*input.source);
    if (!hashed.is_in_reach) {
        return unread_source(*input.source, need);
    }
    if (hashed.sha256 == input.sha256) {
        return std::nullopt;
    }

    const std::string problem = hashed.sha256 ? "has changed since the run" : hashed.failure;
    return Fault{.code = hashed.sha256 ? "SOURCE_CHANGED" : "SOURCE_MISSING",
                 .message = fmt::format("the source {} {}; it is needed because {}", *input.source,
                                        problem, need),
                 .hint = "--sources DIR names the folder that held the document, where it is now",
                 .path = locate(*input.source).string()};
}

const Originals::Hashed& Originals::hash(const std::string& source) {
    std::unique_lock guard(mutex_);
    Hashed& hashed = hashed_[source];
    guard.unlock();

    std::call_once(hashed.once, [&] {
        hashed.is_in_reach = is_in_reach(source);
        if (!hashed.is_in_reach) {
            return;
        }

        const auto read = [](const Path& path, const FileStatus&) {
            File file = File::open(path);
            return Content::of_file(file);
        };
        try {
            hashed.sha256 = surroundings_.source_content(source, read).sha256;
        } catch (const Error& error) {
            hashed.failure = is_present(locate(source))
                                 ? fmt::format("cannot be used ({})", error.what())
                                 : "is missing";
        }
    });
    return hashed;
}

bool Originals::is_in_reach(const std::string& source) const {
    if (reach_ != Reach::folder) {
        return reach_ == Reach::anywhere;
    }

    try {
        const Path& folder = surroundings_.folder();
        return holds_no_link(source == "." ? folder : path_in_run(folder, source));
    } catch (const Error&) {
        return false;
    }
}

}  // namespace tenon::host
