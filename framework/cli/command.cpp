#include "tenon/cli/command.hpp"

#include <algorithm>
#include <charconv>
#include <span>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/cli/parsing.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

// What the help shows after a name. Anything else there is a list of choices.
constexpr const char* text_placeholder = "VALUE";
constexpr const char* count_placeholder = "N";
constexpr const char* list_placeholder = "...";

bool is_positional(const std::string& name) {
    return !name.starts_with('-');
}

/// "--jobs" of "-j,--jobs".
std::string longest_name(const std::string& name) {
    return name.substr(name.rfind(',') + 1);
}

bool names_an_option(const CLI::App& app, const std::string& word) {
    return !is_positional(word) &&
           app.get_option_no_throw(word.substr(0, word.find('='))) != nullptr;
}

/// An unset shell variable must not come to mean the working directory, nor swallow --dry-run.
void require_value(const CLI::App& app, const std::string& name, const std::string& text) {
    if (text.empty()) {
        throw Error("BAD_USAGE", longest_name(name) + " is empty");
    }
    if (!is_positional(name) && names_an_option(app, text)) {
        throw Error("BAD_USAGE", fmt::format("{} needs a value, but the option {} follows it",
                                             longest_name(name), text));
    }
}

/// Hands each value over as it was typed: CLI11's own conversions would reinterpret some text.
CLI::Option* add_text_option(CLI::App& app, const std::string& name, const std::string& help,
                             std::function<void(const std::string&)> take) {
    CLI::callback_t take_each = [&app, name, take = std::move(take)](const CLI::results_t& values) {
        for (const std::string& text : values) {
            require_value(app, name, text);
            take(text);
        }
        return true;
    };
    CLI::Option* option = app.add_option(name, std::move(take_each), help);
    return is_positional(name) ? option : option->type_name(text_placeholder);
}

std::string help_hint(const Command& command) {
    return fmt::format("see 'tenon {} --help'", command.name());
}

[[noreturn]] void refuse_option(const CLI::App& app, const Command& command,
                                const std::string& word) {
    std::vector<std::string> options;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            options.push_back("--" + name);
        }
    }

    const std::string name = word.substr(0, word.find('='));
    const std::string near_miss = near_miss_hint(name, options);
    throw Error("BAD_USAGE", fmt::format("'{}' has no option '{}'", command.name(), name),
                near_miss.empty() ? help_hint(command) : near_miss);
}

/// Gives the words that nothing has taken to the positional list, or refuses the first of them.
void place_leftovers(const CLI::App& app, const Command& command, std::vector<std::string>* list) {
    bool may_be_option = true;
    for (const std::string& word : app.remaining()) {
        if (may_be_option && word == "--") {
            may_be_option = false;
        } else if (may_be_option && !is_positional(word)) {
            refuse_option(app, command, word);
        } else if (list != nullptr && !word.empty()) {
            list->push_back(word);
        } else {
            throw Error("BAD_USAGE", fmt::format("unexpected argument '{}'", word),
                        help_hint(command));
        }
    }
}

/// CLI11 would give "--output=" the next word for its value.
void refuse_empty_assignments(const CLI::App& app, const std::vector<std::string>& words) {
    for (const std::string& word : std::span(words.begin(), std::ranges::find(words, "--"))) {
        if (names_an_option(app, word) && word.find('=') == word.size() - 1) {
            require_value(app, word.substr(0, word.size() - 1), "");
        }
    }
}

/// For an option with too many values or too few. Only the last word can lack its value.
std::string mismatch_message(const CLI::App& app, const std::string& last_word) {
    for (const CLI::Option* option : app.get_options()) {
        if (option->count() > 1 &&
            option->get_multi_option_policy() == CLI::MultiOptionPolicy::Throw) {
            return option->get_name() + " is given more than once";
        }
    }
    return last_word + " needs a value";
}

Arguments declare_all(CLI::App& app, Command& command, bool& wants_json) {
    app.set_help_flag("-h,--help", "Print this help");

    Arguments arguments(app);
    command.declare(arguments);
    arguments.add_flag("--json", wants_json, "Print one JSON object");
    return arguments;
}

Parameter positional_parameter(const CLI::Option& option) {
    return {.value = option.get_name(true),
            .help = option.get_description(),
            .required = option.get_required(),
            .repeatable = option.get_type_name() == list_placeholder};
}

Parameter option_parameter(const CLI::Option& option) {
    Parameter parameter{
        .help = option.get_description(),
        .required = option.get_required(),
        .repeatable = option.get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll};

    for (const std::string& name : option.get_snames()) {
        parameter.spellings.push_back('-' + name);
    }
    for (const std::string& name : option.get_lnames()) {
        parameter.spellings.push_back("--" + name);
    }
    if (option.get_expected_max() == 0) {
        return parameter;
    }

    parameter.value = option.get_type_name();
    if (parameter.value != text_placeholder && parameter.value != count_placeholder) {
        const std::vector<std::string_view> choices = split(parameter.value, '|');
        parameter.choices.assign(choices.begin(), choices.end());
    }
    return parameter;
}

}  // namespace

void Arguments::add(const std::string& name, std::string& value, const std::string& help) {
    add_text_option(app_, name, help, [&value](const std::string& text) {
        value = text;
    })->required();
}

void Arguments::add(const std::string& name, std::optional<std::string>& value,
                    const std::string& help) {
    add_text_option(app_, name, help, [&value](const std::string& text) { value = text; });
}

void Arguments::add(const std::string& name, std::vector<std::string>& values,
                    const std::string& help) {
    CLI::Option* option = add_text_option(
        app_, name, help, [&values](const std::string& text) { values.push_back(text); });

    // CLI11 is given only the first word of a positional list: it would split "[a,b]" in two.
    if (is_positional(name)) {
        option->required()->type_name(list_placeholder);
        positional_list_ = &values;
    } else {
        option->take_all();
    }
}

void Arguments::add_flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag_callback(name, [&value] { value = true; }, help);
}

void Arguments::add_count(const std::string& name, int& value, const std::string& help) {
    const auto take = [&value, name](const std::string& text) {
        const char* const end = text.data() + text.size();
        const std::from_chars_result read = std::from_chars(text.data(), end, value);
        if (read.ec != std::errc() || read.ptr != end || value < 1) {
            throw Error("BAD_USAGE", fmt::format("{} takes a whole number from 1, not '{}'",
                                                 longest_name(name), text));
        }
    };
    add_text_option(app_, name, help, take)->type_name(count_placeholder);
}

void Arguments::add_choice(const std::string& name, std::string& value,
                           const std::vector<std::string>& choices, const std::string& help) {
    const auto take = [&value, name, choices](const std::string& text) {
        if (std::ranges::find(choices, text) == choices.end()) {
            throw Error("BAD_USAGE", fmt::format("{} cannot be '{}'", longest_name(name), text),
                        choices_hint(text, choices));
        }
        value = text;
    };
    add_text_option(app_, name, help, take)->type_name(fmt::format("{}", fmt::join(choices, "|")));
}

ParsedArguments parse_arguments(Command& command, const std::vector<std::string>& words) {
    CLI::App app(command.summary(), "tenon " + command.name());
    app.allow_extras();

    ParsedArguments parsed;
    const Arguments arguments = declare_all(app, command, parsed.wants_json);

    refuse_empty_assignments(app, words);

    // CLI11 takes its words from the back.
    std::vector<std::string> reversed(words.rbegin(), words.rend());
    try {
        app.parse(reversed);
    } catch (const CLI::CallForHelp&) {
        return {.help = app.help()};
    } catch (const CLI::ArgumentMismatch&) {
        throw Error("BAD_USAGE", mismatch_message(app, words.back()), help_hint(command));
    } catch (const CLI::ParseError& error) {
        // A misspelt option is the likelier cause of whatever is missing.
        place_leftovers(app, command, arguments.positional_list());
        throw Error("BAD_USAGE", error.what(), help_hint(command));
    }

    place_leftovers(app, command, arguments.positional_list());
    return parsed;
}

std::vector<Parameter> parameters_of(Command& command) {
    CLI::App app;
    bool wants_json = false;
    declare_all(app, command, wants_json);

    std::vector<Parameter> parameters;
    for (const CLI::Option* option : app.get_options()) {
        parameters.push_back(option->get_positional() ? positional_parameter(*option)
                                                      : option_parameter(*option));
    }
    return parameters;
}

}  // namespace tenon::cli
