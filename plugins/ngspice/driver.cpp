#include "driver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "layout.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::ngspice {
namespace {

bool is_listed(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

/// The distinct names of the cards of a kind, in order.
std::vector<std::string> names_of(const Deck& deck, Card::Kind kind) {
    std::vector<std::string> names;
    for (const PlacedCard* placed : deck.cards_of(kind)) {
        if ((placed->is_global || placed->card->is_command) &&
            !is_listed(names, placed->card->name)) {
            names.push_back(placed->card->name);
        }
    }
    return names;
}

/// Whether a name can stand in an expression and in a command as it is.
bool is_identifier(std::string_view name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos &&
           name.find_first_not_of("0123456789") == 0;
}

}  // namespace

Driver::Driver(const Deck& deck, Settings settings, std::optional<std::int64_t> seed)
    : deck_(deck), settings_(std::move(settings)), seed_(seed) {
    const std::vector<std::string> cards = names_of(deck, Card::Kind::analysis);
    const std::vector<std::string> commands = names_of(deck, Card::Kind::analysis_command);

    const auto is_commanded = [&](const std::string& name) { return is_listed(commands, name); };
    runs_analyses_ = !is_commanded("run") && !std::ranges::all_of(cards, is_commanded);

    if (runs_analyses_ && cards.size() > 1 && !deck.cards_of(Card::Kind::measurement).empty()) {
        passes_ = cards;
    }
}

std::string Driver::analysis_lines(const Card& card, std::string_view text) const {
    const auto pass = std::ranges::find(passes_, card.name);
    if (pass == passes_.end()) {
        return std::string(text);
    }
    return fmt::format(".if (tenon_pass == {})\n{}\n.endif", pass - passes_.begin(), text);
}

std::string Driver::closing_lines() const {
    std::string cards = passes_.empty() ? "" : ".param tenon_pass=0\n";
    for (const auto& [name, value] : settings_) {
        cards += fmt::format(".param {}={}\n", name, value);
    }

    std::string commands = seed_ ? fmt::format("pre_setseed {}\n", *seed_) : "";
    for (const Card* measurement : expected_measurements()) {
        // ngspice prints most measurements with 7 digits, but an expression with all of them.
        cards += fmt::format(".meas {0} {1}{2} param='{2}'\n", measurement->detail, exact_prefix,
                             measurement->name);
        commands += fmt::format("pre_echo {}{}\n", expected_mark, measurement->name);
    }

    return fmt::format("\n{}.control\n{}{}source {}\nquit\n.endc\n.end\n", cards, commands,
                       run_commands(), finish_script);
}

std::vector<const Card*> Driver::expected_measurements() const {
    std::vector<const Card*> cards;
    for (const PlacedCard* placed : deck_.cards_of(Card::Kind::measurement)) {
        if (placed->is_global && !placed->is_conditional && is_identifier(placed->card->name)) {
            cards.push_back(placed->card);
        }
    }
    return cards;
}

std::string Driver::run_commands() const {
    // A script may skip its own commands in batch mode, and count on the cards being run.
    if (!runs_analyses_ && !names_of(deck_, Card::Kind::analysis).empty()) {
        return fmt::format("if $?{} = 0\nrun\nend\n", has_run_variable);
    }
    if (passes_.empty()) {
        return runs_analyses_ ? "run\n" : "";
    }

    // Each pass builds the circuit anew, and must draw the same random parameters.
    const std::int64_t seed = seed_.value_or(std::stoll(random_digits(7), nullptr, 16) + 1);

    std::string commands;
    for (std::size_t pass = 0; pass < passes_.size(); ++pass) {
        commands += fmt::format("alterparam tenon_pass={}\nsetseed {}\nreset\nrun\n", pass, seed);
    }
    return commands;
}

}  // namespace tenon::ngspice
