#include "tenon/registry/validator/phrase.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/registry/placeholder.hpp"
#include "tenon/registry/validator/place.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::registry::validator {
namespace {

constexpr std::size_t longest_value_shown = 60;
constexpr std::size_t most_choices_listed = 12;

std::string choices_phrase(const Choices& choices) {
    std::vector<std::string> shown;
    for (const json::value* choice : choices) {
        std::string text = choice->is_structured() || choice->is_null()
                               ? shortened(compact_json(*choice), longest_value_shown)
                               : value_phrase(*choice);
        if (std::ranges::find(shown, text) != shown.end()) {
            continue;
        }
        if (shown.size() == most_choices_listed) {
            shown.emplace_back("...");
            break;
        }
        shown.push_back(std::move(text));
    }
    return fmt::format("{}{}", shown.size() > 1 ? "one of " : "", fmt::join(shown, ", "));
}

}  // namespace

bool is_plain_text(const json::value& value) {
    return value.is_string() && !is_file_handle(value) && !is_unknown(value);
}

std::string value_phrase(const json::value& value) {
    if (is_plain_text(value)) {
        return quoted_word(value.get_string());
    }
    if (value.is_string()) {
        return is_unknown(value) ? "a value that is not known yet" : "a file";
    }
    if (value.is_number()) {
        return shortened(number_text(value), longest_value_shown);
    }
    return value.is_bool() ? compact_json(value) : std::string(kind_name(value));
}

std::string typed_value_phrase(const json::value& value) {
    if (is_plain_text(value)) {
        const json::string start(shortened(value.get_string(), longest_value_shown));
        return fmt::format("text ({})", compact_json(start));
    }
    return value.is_number() ? fmt::format("a number ({})", value_phrase(value))
                             : value_phrase(value);
}

std::string kind_phrase(TypeSet types, const Choices& choices) {
    const std::pair<TypeSet, const char*> names[] = {
        {string_type, "text"},  {number_type, "a number"}, {integer_type, "a whole number"},
        {array_type, "a list"}, {object_type, "a map"},    {boolean_type, "true or false"},
        {null_type, "null"}};

    std::vector<std::string> parts;
    for (const auto& [type, name] : names) {
        if ((types & type) == type) {
            parts.emplace_back(name);
            types &= ~type;
        }
    }
    if (!choices.empty()) {
        parts.push_back(choices_phrase(choices));
    }

    if (parts.size() == 1) {
        return parts.front();
    }
    return fmt::format("{} or {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

std::string count_phrase(const CountRange& range, std::size_t count, std::string_view noun) {
    if (range.least == range.most) {
        return "exactly " + counted(range.least, noun);
    }
    return count < range.least ? "at least " + counted(range.least, noun)
                               : "at most " + counted(range.most, noun);
}

std::string groups_phrase(const std::vector<Keys>& groups) {
    std::vector<std::string> phrases;
    phrases.reserve(groups.size());
    for (const Keys& group : groups) {
        phrases.push_back(fmt::format("'{}'", fmt::join(group, "' and '")));
    }
    return fmt::to_string(fmt::join(phrases, ", "));
}

std::string schema_phrase(const Rule& rule) {
    return shortened(compact_json(*rule.source), 2 * longest_value_shown);
}

}  // namespace tenon::registry::validator
