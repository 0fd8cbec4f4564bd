#include "tenon/sdk/adaptor/workspace.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "embedded.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

bool may_be_inner_path(std::string_view text) {
    constexpr std::size_t longest = 250;

    const auto is_control = [](unsigned char character) { return character < ' '; };
    return text.size() <= longest && is_inner_path(text) && !text.starts_with('~') &&
           std::ranges::none_of(text, is_control) &&
           find_invalid_utf8(text) == std::string_view::npos;
}

}  // namespace

std::string with_workspace_fields(std::string_view schema) {
    json::value tree = parse_json(with_script_fields(schema));
    const json::value shared = parse_json(embedded::workspace_fields_json);

    json::object& properties = tree.at("properties").as_object();
    properties.insert(shared.as_object().begin(), shared.as_object().end());
    return compact_json(tree);
}

Plan workspace_plan(const json::object& fields, const DriverFiles& driver) {
    Plan plan = driver_plan({}, driver);
    plan.files.erase(driver_request_file);

    const std::string_view format = fields.at("plot_format").as_string();
    for (const std::string& name : from_json<std::vector<std::string>>(fields.at("plots"))) {
        plan.outputs.push_back({name, fmt::format("{}.{}", name, format), ContentKind::file});
    }

    add_declared_outputs(plan, fields);
    return plan;
}

std::vector<std::string> paths_in_texts(const std::vector<std::string>& texts) {
    constexpr std::size_t most_joined = 3;

    std::vector<std::string> paths;
    for (std::size_t first = 0; first < texts.size(); ++first) {
        Path joined;
        for (std::size_t i = first; i < std::min(first + most_joined, texts.size()); ++i) {
            joined /= texts[i];

            std::string path = joined.lexically_normal().string();
            if (path.starts_with("./")) {
                path.erase(0, 2);
            }
            if (may_be_inner_path(path)) {
                paths.push_back(std::move(path));
            }
        }
    }
    return paths;
}

bool read_scripts(IncludeSearch& search, const std::vector<InputFile>& inputs,
                  const json::object& fields, std::string_view extension,
                  const ScriptReader& read) {
    const std::vector<DeclaredOutput> outputs = workspace_plan(fields, {}).outputs;
    FileWalk walk(search.main());

    const auto follow = [&](const ModelFile& from, const std::string& path) {
        const auto holds_path = [&](const DeclaredOutput& out) {
            return is_within(path, out.path);
        };
        if (std::ranges::any_of(outputs, holds_path)) {
            return;
        }

        const std::optional<ModelFile> file = search.find(from, path);
        if (file && boost::iends_with(file->name, extension)) {
            walk.add(*file);
        }
    };

    for (const InputFile& input : inputs) {
        if (boost::iends_with(input.name, extension)) {
            follow(search.main(), input.name);
        }
    }

    while (const std::optional<ModelFile> script = walk.next()) {
        if (status_of(*script->location).is_directory()) {
            refuse_parameter("/script",
                             fmt::format("{} is a directory, not a script", script->name));
        }
        for (const std::string& path : read(*script)) {
            follow(*script, path);
        }
    }
    return walk.is_complete();
}

void require_used_parameters(const json::object& fields, const std::set<std::string>& used) {
    for (const json::key_value_pair& parameter : fields.at("parameters").as_object()) {
        const std::string name(parameter.key());
        if (used.contains(name)) {
            continue;
        }

        const std::string near_miss = near_miss_hint(name, {used.begin(), used.end()});
        refuse_parameter("/parameters" + pointer_step(name),
                         fmt::format("{} has no parameter '{}'",
                                     std::string_view(fields.at("script").as_string()), name),
                         near_miss.empty() ? "name a variable that the script reads" : near_miss);
    }
}

FoundSources workspace_sources(const IncludeSearch& search, const json::object& fields) {
    FoundSources found = search.found();
    found.value_names = from_json<std::vector<std::string>>(fields.at("values"));
    return found;
}

}  // namespace tenon
