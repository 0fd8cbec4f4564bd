#include "rewrite.hpp"

#include <map>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "embedded.hpp"
#include "layout.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ngspice {
namespace {

/// Threads are the step's share of the CPUs, and progress reports would bury messages in the log.
constexpr std::string_view init_commands =
    "* Tenon's settings, and then those beside the netlist\n"
    "setcs num_threads=$OMP_NUM_THREADS\n"
    "set norefvalue\n";

/// What starts another command like this one. The mark cannot stand in a .control block: ngspice
/// would run the line's comment too, or drop the line when it imitates PSpice.
std::string_view next_command(const Card& command) {
    return command.is_marked ? "\n*#" : "\n";
}

class DeckWriter {
public:
    DeckWriter(const Deck& deck, const Driver& driver)
        : deck_(deck), driver_(driver), cards_by_file_(deck.files.size()) {
        for (const PlacedCard& placed : deck.cards) {
            cards_by_file_[placed.file].emplace(placed.card->offset, &placed);
        }
    }

    void write(const Path& directory) const {
        make_directory(directory / driver_directory);
        write_new_file(directory / finish_script, embedded::finish_sp);
        write_new_file(directory / driven_netlist, edited_text(0) + driver_.closing_lines());

        // ngspice reads only the first such file that it finds, and so never the user's own.
        const std::string init = deck_.init_file ? edited_text(*deck_.init_file) : "";
        write_new_file(directory / driver_directory / init_file, std::string(init_commands) + init);

        for (std::size_t file = 1; file < deck_.files.size(); ++file) {
            if (deck_.files[file].cards == nullptr) {
                boost::filesystem::create_symlink("../" + deck_.files[file].file.name,
                                                  directory / driven_name(file));
            } else if (file != deck_.init_file) {
                write_new_file(directory / driven_name(file), edited_text(file));
            }
        }
    }

private:
    static std::string driven_name(std::size_t file) {
        return fmt::format("{}/file-{}", driver_directory, file);
    }

    std::string edited_text(std::size_t file) const {
        const std::string bytes = read_file(*deck_.files[file].file.location);
        const std::string_view text = without_bom(bytes);

        std::string edited;
        std::size_t copied = 0;
        for (const auto& [offset, placed] : cards_by_file_[file]) {
            edited += text.substr(copied, offset - copied);
            edited += edited_card(*placed, text.substr(offset, placed->card->size));
            copied = offset + placed->card->size;
        }
        return edited += text.substr(copied);
    }

    std::string edited_card(const PlacedCard& placed, std::string_view text) const {
        const Card& card = *placed.card;

        switch (card.kind) {
            case Card::Kind::include:
            case Card::Kind::section:
                return ".include " + driven_name(*placed.target);
            case Card::Kind::library:
                return fmt::format(".lib {} {}", driven_name(*placed.target), card.detail);
            case Card::Kind::data_file:
            case Card::Kind::sourced_file:
                return placed.target ? driven_name(*placed.target) : std::string(text);
            case Card::Kind::parameter:
                // A later definition is not enough: ngspice pastes a random one into its uses.
                return driver_.overrides(card.name) ? "tenon_unused_" + card.name
                                                    : std::string(text);
            case Card::Kind::analysis:
                return placed.is_global ? driver_.analysis_lines(card, text) : std::string(text);
            case Card::Kind::analysis_command:
                return fmt::format("set {}{}{}", has_run_variable, next_command(card), text);
            case Card::Kind::quit_command:
                return fmt::format("source {}{}{}", finish_script, next_command(card), text);
            case Card::Kind::window_command:
                return "*";
            case Card::Kind::end:
                return placed.file == 0 ? "*" : std::string(text);
            default:
                return std::string(text);
        }
    }

    const Deck& deck_;
    const Driver& driver_;
    std::vector<std::map<std::size_t, const PlacedCard*>> cards_by_file_;  ///< By offset.
};

}  // namespace

void write_driven_deck(const Path& directory, const Deck& deck, const Driver& driver) {
    DeckWriter(deck, driver).write(directory);
}

}  // namespace tenon::ngspice
