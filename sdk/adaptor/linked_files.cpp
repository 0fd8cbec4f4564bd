#include "tenon/sdk/adaptor/linked_files.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/file.hpp"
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

std::string bare_name(const std::string& path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

std::optional<std::string> swapped_name(const json::object& fields, const std::string& link) {
    for (const std::string& name : {link, bare_name(link)}) {
        if (fields.contains("files") && fields.at("files").as_object().contains(name)) {
            return name;
        }
    }
    return std::nullopt;
}

void require_linked_swaps(const json::object& fields, const std::set<std::string>& linked) {
    if (!fields.contains("files")) {
        return;
    }

    for (const json::key_value_pair& file : fields.at("files").as_object()) {
        const std::string_view name = file.key();
        const auto is_held = [&](const std::string& link) { return is_within(link, name); };
        if (!is_within(name, "fonts") && std::ranges::none_of(linked, is_held)) {
            const std::string near_miss = near_miss_hint(name, {linked.begin(), linked.end()});
            refuse_parameter("/files" + pointer_step(name),
                             fmt::format("no linked file is named {}", name),
                             near_miss.empty() ? "a font goes below fonts/" : near_miss);
        }
    }
}

bool is_private_copy(const Path& step_directory, const Path& location) {
    return is_within(resolved_path(location.parent_path()).string(),
                     resolved_path(step_directory).string());
}

void require_private_copy(const Path& step_directory, const std::string& name) {
    if (!is_private_copy(step_directory, step_directory / name)) {
        throw Error("INVALID_SOURCE",
                    fmt::format("'{}' must be edited, but its folder is used in place", name),
                    "give that folder without `retain: false`");
    }
}

void write_step_file(const Path& step_directory, const std::string& name, std::string_view bytes) {
    require_private_copy(step_directory, name);

    const Path location = step_directory / name;
    remove_tree(location);
    write_new_file(location, bytes);
}

}  // namespace tenon
