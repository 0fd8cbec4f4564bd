#include "tenon/host/verify/originals.hpp"

#include <fmt/format.h>

namespace tenon::host {

Originals::Originals(cache::Surroundings::Sources sources)
    : surroundings_(std::move(sources), {}, empty_memo_) {}

std::optional<Fault> Originals::compare(const evidence::InputRecord& input, std::string_view need) {
    const Hashed& hashed = hash(*input.source);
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

}  // namespace tenon::host
