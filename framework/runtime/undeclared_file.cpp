#include "tenon/runtime/undeclared_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/cache/programs.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime {
namespace {

std::vector<std::string> pieces_of(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        pieces.emplace_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

/// Words that look like paths, and whatever stands in quotes or between colons.
std::vector<std::string> names_in(std::string_view text) {
    std::vector<std::string> names;
    for (std::string& word : pieces_of(text, " \t\r\n'\"`:,;()<>=")) {
        if (word.find_first_of("./") != std::string::npos) {
            names.push_back(std::move(word));
        }
    }
    for (const std::string& phrase : pieces_of(text, "\r\n'\"`:")) {
        names.emplace_back(trimmed(phrase));
    }
    return names;
}

/// A module is named without its extension: "No module named 'helper'".
std::vector<std::string> files_quoted_by_stem(const Path& folder, std::string_view text) {
    std::vector<std::string> names;
    for (DirectoryEntry& entry : list_directory(folder)) {
        const std::string quoted = fmt::format("'{}'", Path(entry.name).stem().string());
        if (quoted.size() > 2 && text.find(quoted) != std::string_view::npos) {
            names.push_back(std::move(entry.name));
        }
    }
    return names;
}

/// Such a program is run from beside the document, and needs no declaring.
bool runs_in_place(const Plan& plan, const Path& folder, const std::string& name) {
    for (const Command& command : plan.commands) {
        for (const std::size_t index : command.program_arguments) {
            const std::string& word = command.argv[index];
            if (word == "./" + name || (word == name && name.find('/') != std::string::npos)) {
                return cache::is_executable_file(folder / name);
            }
        }
    }
    return false;
}

}  // namespace

std::string UndeclaredFileSearch::hint() const {
    const auto is_undeclared = [&](std::string& name) {
        for (const std::string& prefix : {work.string() + '/', std::string("./")}) {
            name.erase(0, name.starts_with(prefix) ? prefix.size() : 0);
        }
        const bool is_output = std::ranges::any_of(
            plan.outputs, [&](const DeclaredOutput& output) { return output.path == name; });
        return is_inner_path(name) && !is_output && is_present(folder / name) &&
               !is_present(work / name) &&
               !is_present(evidence::OutputRoot(folder / name).state()) &&
               !runs_in_place(plan, folder, name);
    };

    // What the step complained of is likelier than what it merely looked for.
    std::vector<std::string> names = names_in(said);
    std::ranges::reverse(names);
    std::ranges::copy(files_quoted_by_stem(folder, said), std::back_inserter(names));
    std::ranges::copy(asked_for, std::back_inserter(names));
    for (const Command& command : plan.commands) {
        std::ranges::copy(command.argv, std::back_inserter(names));
        names.push_back(command.input.value_or(""));
    }

    const auto found = std::ranges::find_if(names, is_undeclared);
    if (found == names.end()) {
        return {};
    }
    return fmt::format(
        "{0} lies beside the document, but a step sees only what it declares: add "
        "it to `files`, as in `files: {{{0}: {0}}}`",
        *found);
}

}  // namespace tenon::runtime
