#include "mechanisms.hpp"

#include <algorithm>

#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/workspace.hpp"
#include "tenon/sdk/parsed_files.hpp"

namespace tenon::cantera {
namespace {

std::vector<std::string> named_mechanisms(std::string_view text) {
    std::vector<std::string> paths;
    for (const std::string_view ending :
         {".yaml/", ".yml/", ".yaml\"", ".yml\"", ".yaml'", ".yml'"}) {
        for (std::size_t at = text.find(ending); at != std::string_view::npos;
             at = text.find(ending, at + 1)) {
            const std::size_t start = text.find_last_of(" \t\n\"'[{,", at) + 1;
            const std::string name(text.substr(start, at + ending.size() - 1 - start));

            const std::vector<std::string> path = paths_in_texts({name});
            paths.insert(paths.end(), path.begin(), path.end());
        }
    }
    return paths;
}

}  // namespace

void find_mechanisms(IncludeSearch& search, const json::object& fields) {
    static ParsedFiles<std::vector<std::string>> remembered;

    FileWalk walk(search.main());
    while (const std::optional<ModelFile> holder = walk.next()) {
        if (!status_of(*holder->location).is_file()) {
            continue;
        }

        const auto paths = remembered.get(*holder->location, named_mechanisms);
        for (const std::string& path : *paths) {
            const auto is_path = [&](const json::key_value_pair& output) {
                return output.value().as_string() == path;
            };
            if (std::ranges::any_of(fields.at("outputs").as_object(), is_path)) {
                continue;
            }

            if (const std::optional<ModelFile> file = search.find(*holder, path)) {
                walk.add(*file);
            }
        }
    }
}

}  // namespace tenon::cantera
