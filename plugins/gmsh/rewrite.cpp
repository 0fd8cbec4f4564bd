#include "rewrite.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "driver.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/file.hpp"

namespace tenon::gmsh {
namespace {

/// Nothing where the script's own name leads to the staged file.
std::optional<std::string> redirection(const Script& script, const Mark& mark) {
    const auto staged = script.staged_names.find(mark.name);
    if (staged == script.staged_names.end()) {
        return std::nullopt;
    }

    const Path from_root = Path("/") / staged->second;
    const Path folder = (Path("/") / script.file.name).parent_path();
    const std::string name = from_root.lexically_relative(folder).string();
    return name == mark.name ? std::nullopt : std::optional('"' + name + '"');
}

std::optional<std::string> replacement(const Script& script, const Mark& mark,
                                       const Settings& settings, const json::object& fields) {
    switch (mark.kind) {
        case Mark::Kind::assignment: {
            const auto setting = settings.find(mark.name);
            return setting == settings.end() ? std::nullopt : std::optional(setting->second);
        }
        case Mark::Kind::include:
        case Mark::Kind::file:
            return redirection(script, mark);
        case Mark::Kind::mesh_command:
            return fmt::format("{}{} = 1; ", option_statements(fields), has_meshed_variable);
        case Mark::Kind::exit_command:
            return "Abort";  // Which ends the script, and not Gmsh.
        default:
            return std::nullopt;
    }
}

std::string edited_script(std::string_view text, const Script& script, const Settings& settings,
                          const json::object& fields) {
    std::string edited;
    std::size_t copied = 0;

    for (const Mark& mark : *script.marks) {
        if (const auto other = replacement(script, mark, settings, fields)) {
            edited += text.substr(copied, mark.offset - copied);
            edited += *other;
            edited.append(std::ranges::count(text.substr(mark.offset, mark.size), '\n'), '\n');
            copied = mark.offset + mark.size;
        }
    }
    return edited += text.substr(copied);
}

}  // namespace

void rewrite_scripts(const StepRequest& request, const Model& model, const Settings& settings) {
    for (const Script& script : model.scripts) {
        const std::string text = read_file(*script.file.location);
        const std::string edited = edited_script(text, script, settings, request.parameters);
        if (edited != text) {
            write_step_file(request.directory, script.file.name, edited);
        }
    }
}

std::string constants_script(const Model& model, const Settings& settings) {
    std::string text;
    for (const Mark* constant : model.marks_of(Mark::Kind::constant)) {
        if (const auto setting = settings.find(constant->name); setting != settings.end()) {
            const std::string& literal = setting->second;
            text += fmt::format("{}{} = {};\n", constant->name,
                                literal.starts_with('{') ? "()" : "", literal);
        }
    }
    return text;
}

}  // namespace tenon::gmsh
