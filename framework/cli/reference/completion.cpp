#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded.hpp"
#include "reference.hpp"
#include "tenon/cli/parsing.hpp"
#include "tenon/sdk/shell_word.hpp"

// Both scripts know the same kinds of value: "routes", "runs", "nodes", "files", "nothing", and
// "one of" with the choices behind it.

namespace tenon::cli {
namespace {

constexpr const char* table_mark = "    # @TABLE@\n";

std::string value_kind(const Parameter& parameter) {
    if (!parameter.choices.empty()) {
        return fmt::format("one of {}", fmt::join(parameter.choices, " "));
    }

    static const std::map<std::string, std::string> kinds = {
        {"ROUTE", "routes"}, {"--route", "routes"}, {"RUN", "runs"},
        {"NODE", "nodes"},   {"NAME", "nothing"},   {"N", "nothing"}};
    for (const std::string& name :
         {parameter.value, parameter.is_option() ? parameter.spellings.back() : ""}) {
        if (const auto found = kinds.find(name); found != kinds.end()) {
            return found->second;
        }
    }
    return "files";
}

std::string bash_arguments(Command& command) {
    std::string options;
    std::string positionals;
    for (const Parameter& parameter : parameters_of(command)) {
        const std::string kind = parameter.value.empty() ? "" : value_kind(parameter);
        for (const std::string& spelling : parameter.spellings) {
            options += fmt::format(" [{}]={}", spelling, shell_word(kind));
        }
        if (!parameter.is_option()) {
            positionals += ' ' + shell_word(kind + (parameter.repeatable ? "..." : ""));
        }
    }
    return fmt::format("        options=({} )\n        positionals=({} )\n", options, positionals);
}

/// As `_arguments` takes them.
std::vector<std::string> zsh_specifications(const Parameter& parameter) {
    std::string help = parameter.help;
    for (const char* special : {"\\", "[", "]", ":"}) {
        boost::replace_all(help, special, std::string("\\") + special);
    }

    const char* const repeat = parameter.repeatable ? "*" : "";
    const std::string action = "_tenon_values " + value_kind(parameter);
    if (!parameter.is_option()) {
        return {fmt::format("{}:{}: {}", repeat, help, action)};
    }

    std::vector<std::string> specifications;
    for (const std::string& spelling : parameter.spellings) {
        if (parameter.value.empty()) {
            specifications.push_back(fmt::format("{}[{}]", spelling, help));
        } else {
            const char joint = spelling.starts_with("--") ? '=' : '+';
            specifications.push_back(
                fmt::format("{}{}{}[{}]:value: {}", repeat, spelling, joint, help, action));
        }
    }
    return specifications;
}

std::string zsh_arguments(Command& command) {
    std::string lines;
    for (const Parameter& parameter : parameters_of(command)) {
        for (const std::string& specification : zsh_specifications(parameter)) {
            lines += fmt::format("            {}\n", shell_word(specification));
        }
    }
    return fmt::format("        specifications=(\n{}        )\n", lines);
}

/// Sets `known` to each "name:summary", and for the command that is `$1`, its arguments.
std::string filled_script(std::string_view script, const Commands& commands,
                          std::string (*arguments_of)(Command&)) {
    std::string names;
    std::string branches;
    for (const std::unique_ptr<Command>& command : commands) {
        names +=
            fmt::format("        {}\n", shell_word(command->name() + ':' + command->summary()));
        branches += fmt::format("    {})\n{}        ;;\n", shell_word(command->name()),
                                arguments_of(*command));
    }

    const std::string table = fmt::format(
        "    known=(\n{}    )\n    case $1 in\n{}    *) return 1 ;;\n    esac\n", names, branches);
    return boost::replace_first_copy(std::string(script), table_mark, table);
}

}  // namespace

std::string bash_completion(const Commands& commands) {
    return filled_script(embedded::completion_bash, commands, bash_arguments);
}

std::string zsh_completion(const Commands& commands) {
    return filled_script(embedded::completion_zsh, commands, zsh_arguments);
}

}  // namespace tenon::cli
