#include "graph.hpp"

#include <algorithm>

// A graph is read in two passes. The first cuts out each filter's options, and the second splits
// those at colons. Each pass takes off one level of quotes and backslashes.

namespace tenon::ffmpeg {
namespace {

constexpr std::string_view white_space = " \n\t\r";

bool is_one_of(char character, std::string_view characters) {
    return characters.find(character) != std::string_view::npos;
}

void skip_characters(std::string_view& rest, std::string_view characters) {
    rest.remove_prefix(std::min(rest.find_first_not_of(characters), rest.size()));
}

/// Takes the closing character too, if there is one.
std::string_view take_until(std::string_view& rest, char closing) {
    const std::string_view taken = rest.substr(0, rest.find(closing));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

/// Takes nothing unless a name and "=" come next.
std::string take_option_name(std::string_view& rest) {
    std::string_view ahead = rest;
    skip_characters(ahead, white_space);

    const std::string_view from_name = ahead;
    skip_characters(ahead, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_/.");
    const std::string_view name = from_name.substr(0, from_name.size() - ahead.size());

    skip_characters(ahead, white_space);
    if (!ahead.starts_with('=')) {
        return {};
    }
    rest = ahead.substr(1);
    return std::string(name);
}

std::vector<FilterOption> parse_options(std::string_view rest) {
    std::vector<FilterOption> options;
    while (!rest.empty()) {
        FilterOption& option = options.emplace_back();
        option.name = take_option_name(rest);
        option.value = take_token(rest, ":");
        take_until(rest, ':');
    }
    return options;
}

}  // namespace

std::string_view Filter::value_of(std::string_view option_name) const {
    const auto option = std::ranges::find(options, option_name, &FilterOption::name);
    return option == options.end() ? std::string_view() : option->value;
}

std::string take_token(std::string_view& rest, std::string_view ends) {
    skip_characters(rest, white_space);

    std::string token;
    std::size_t kept = 0;
    while (!rest.empty() && !is_one_of(rest.front(), ends)) {
        const char character = rest.front();
        rest.remove_prefix(1);

        if (character == '\\' && !rest.empty()) {
            token += rest.front();
            rest.remove_prefix(1);
        } else if (character == '\'') {
            token += take_until(rest, '\'');
        } else {
            token += character;
        }
        kept = is_one_of(character, white_space) ? kept : token.size();
    }

    token.resize(kept);
    return token;
}

std::vector<Filter> parse_graph(std::string_view graph) {
    std::vector<Filter> filters;

    std::string_view rest = graph;
    while (!rest.empty()) {
        if (is_one_of(rest.front(), white_space) || is_one_of(rest.front(), ",;")) {
            rest.remove_prefix(1);
            continue;
        }
        if (rest.starts_with('[')) {
            take_until(rest, ']');
            continue;
        }

        const std::string name = take_token(rest, "=,;[");
        Filter& filter = filters.emplace_back(Filter{.name = name.substr(0, name.find('@'))});
        if (rest.starts_with('=')) {
            rest.remove_prefix(1);
            filter.options_start = graph.size() - rest.size();
            filter.options = parse_options(take_token(rest, "[],;"));
            filter.options_end = graph.size() - rest.size();
        }
    }
    return filters;
}

std::string options_text(const std::vector<FilterOption>& options) {
    std::string text;
    for (const FilterOption& option : options) {
        text += &option == options.data() ? "" : ":";
        text += option.name.empty() ? "" : option.name + '=';
        text += escaped(option.value, "\\':= \n\t\r");
    }
    return escaped(text, "\\'[],; \n\t\r");
}

std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char character : text) {
        if (is_one_of(character, special)) {
            result += '\\';
        }
        result += character;
    }
    return result;
}

}  // namespace tenon::ffmpeg
