#include "parameters.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/deck_text.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"

namespace tenon::ngspice {
namespace {

/// They quote, start a comment or an expression, or run a command.
constexpr std::string_view metacharacters = "\"'`{}=;$\\";

/// A decimal and perhaps letters: 4.7k, 10meg, 100nF. ngspice would read 4k7 as 4k.
bool is_spice_number(std::string_view text) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz\xC2\xB5";

    const std::string lower = lower_case(text);
    return is_decimal(text.substr(0, lower.find_last_not_of(letters) + 1));
}

[[noreturn]] void refuse_unknown(const std::string& name, const std::string& pointer,
                                 const std::vector<const PlacedCard*>& definitions) {
    std::set<std::string> known;
    for (const PlacedCard* definition : definitions) {
        known.insert(definition->card->name);
    }

    const std::string hint =
        known.empty() ? fmt::format("write `.param {0}=1` there, and use it as {{{0}}}", name)
                      : choices_hint(name, {known.begin(), known.end()}, "it has");
    throw Error(Fault{
        .code = "UNKNOWN_KEY",
        .message = fmt::format("the netlist has no .param '{}' outside its subcircuits", name),
        .hint = hint,
        .pointer = pointer});
}

std::string setting_text(const json::value& value, const std::string& pointer,
                         const Card& definition) {
    std::string text = deck_text(value, metacharacters, pointer);

    if (definition.detail == "\"") {
        if (text.find("//") != std::string::npos) {
            refuse_parameter(pointer, "a value that is written into the model cannot hold '//'",
                             "ngspice takes it for the start of a comment");
        }
        return '"' + text + '"';
    }

    if (!is_spice_number(text)) {
        refuse_parameter(pointer,
                         fmt::format("expected a number for .param '{}', found '{}'",
                                     definition.name, shortened(text, 40)),
                         "write it as 4700, 4.7e3 or 4.7k");
    }
    return text;
}

}  // namespace

Settings read_settings(const json::object& fields, const Deck& deck) {
    const std::vector<const PlacedCard*> definitions = deck.cards_of(Card::Kind::parameter);
    Settings settings;
    std::vector<Fault> faults;

    for (const json::key_value_pair& parameter : fields.at("parameters").as_object()) {
        const std::string name = lower_case(parameter.key());
        const std::string pointer = "/parameters" + pointer_step(parameter.key());
        const auto definition =
            std::ranges::find(definitions, name,
                              [](const PlacedCard* placed) -> auto& { return placed->card->name; });

        try {
            if (settings.contains(name)) {
                refuse_parameter(pointer, fmt::format("the parameter '{}' is given twice", name),
                                 "ngspice does not tell capitals from small letters");
            }
            if (definition != definitions.end()) {
                settings[name] = setting_text(parameter.value(), pointer, *(*definition)->card);
            } else if (deck.is_complete) {
                refuse_unknown(name, pointer, definitions);
            }
        } catch (const Error& error) {
            faults.push_back(error.fault());
        }
    }

    if (!faults.empty()) {
        throw Error(std::move(faults));
    }
    return settings;
}

}  // namespace tenon::ngspice
