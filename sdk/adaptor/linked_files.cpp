#include "tenon/sdk/adaptor/linked_files.hpp"

#include <map>

#include <fmt/format.h>

#include "tenon/sdk/plugin.hpp"

namespace tenon {

ModelFile follow_link(IncludeSearch& search, const ModelFile& from, const std::string& link,
                      const std::string& pointer) {
    const Path from_main = Path(link).is_absolute() ? link : from.seen_as.parent_path() / link;

    std::optional<ModelFile> target = search.find(search.main(), from_main.string());
    if (!target) {
        refuse_parameter(
            pointer, fmt::format("{} refers to {}, which is missing", from.seen_as.string(), link),
            "put it there, or give it in `files`");
    }
    return std::move(*target);
}

void add_found_sources(FoundSources& all, const FoundSources& more, const std::string& pointer) {
    all.absent.insert(all.absent.end(), more.absent.begin(), more.absent.end());

    std::map<std::string, Path> known;
    for (const FoundSource& source : all.sources) {
        known.emplace(source.name, source.location);
    }

    for (const FoundSource& source : more.sources) {
        const auto earlier = known.find(source.name);
        if (earlier == known.end()) {
            all.sources.push_back(source);
        } else if (resolved_path(earlier->second) != resolved_path(source.location)) {
            refuse_parameter(pointer,
                             fmt::format("two different files are referred to as {}", source.name),
                             "rename one of them");
        }
    }
}

}  // namespace tenon
