#include "parameters.hpp"

#include <fmt/format.h>

#include "tenon/sdk/deck_text.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::calculix {
namespace {

/// They start a keyword, a field, an option or a placeholder, or quote a name.
constexpr std::string_view metacharacters = "*,=<>\"";

/// "-<force>" with a negative force must not give two signs.
void append_value(std::string& line, std::string_view value) {
    if (line.ends_with('-') && value.starts_with('-') && is_decimal(value)) {
        line.pop_back();
        value.remove_prefix(1);
    }
    line += value;
}

bool is_quoted(std::string_view text) {
    return text.size() > 2 && text.find_first_of("\"'") == 0 && text.back() == text.front();
}

}  // namespace

Parameters::Parameters(const json::object& given) {
    for (const json::key_value_pair& parameter : given) {
        given_[parameter.key()] = deck_text(parameter.value(), metacharacters,
                                            "/parameters" + pointer_step(parameter.key()));
    }
}

void Parameters::define(const Card& card, const std::string& place) {
    const std::string_view line =
        trimmed(std::string_view(card.text).substr(0, card.text.find('#')));
    if (line.empty()) {
        return;
    }

    const std::size_t equals = line.find('=');
    const std::string name(trimmed(line.substr(0, equals)));
    const std::string_view value = trimmed(line.substr(equals + 1));

    if (equals == std::string_view::npos || !(is_decimal(value) || is_quoted(value))) {
        refuse_parameter(
            "/deck",
            fmt::format("{}: expected `name = number` or `name = \"text\"`, found '{}'", place,
                        valid_utf8(shortened(line, 60))),
            "compute a value in the document, and pass it under `parameters`");
    }
    defaults_[name] = is_quoted(value) ? value.substr(1, value.size() - 2) : value;
}

std::string Parameters::filled(const Card& card, const std::string& place) {
    const bool is_free_text = card.kind == Card::Kind::heading;
    std::string line;
    std::size_t copied = 0;

    for (const Placeholder& placeholder : placeholders_in(card.text)) {
        const std::string& name = placeholder.name;
        const auto& values = given_.contains(name) ? given_ : defaults_;
        if (!is_free_text) {
            used_.insert(name);
        }

        if (values.contains(name)) {
            line.append(card.text, copied, placeholder.offset - copied);
            append_value(line, values.at(name));
            copied = placeholder.end();
        } else if (!is_free_text) {
            lacking_.emplace(name, place);
        }
    }
    return line.append(card.text, copied);
}

void Parameters::require_match(bool is_deck_complete) const {
    std::vector<Fault> faults;

    for (const auto& [name, value] : given_) {
        if (!used_.contains(name)) {
            faults.push_back(
                {.code = "UNKNOWN_KEY",
                 .message = fmt::format("the deck has no placeholder <{}>", name),
                 .hint = used_.empty() ? fmt::format("write <{}> where the value belongs", name)
                                       : choices_hint(name, {used_.begin(), used_.end()}, "it has"),
                 .pointer = "/parameters" + pointer_step(name)});
        }
    }
    if (!is_deck_complete && (faults.empty() || lacking_.empty())) {
        return;
    }

    for (const auto& [name, place] : lacking_) {
        faults.push_back({.code = "MISSING_KEY",
                          .message = fmt::format("{}: <{}> has no value", place, name),
                          .hint = "give it under `parameters`, or earlier under *PARAMETER",
                          .pointer = "/deck"});
    }
    if (!faults.empty()) {
        throw Error(std::move(faults));
    }
}

}  // namespace tenon::calculix
