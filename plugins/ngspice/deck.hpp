#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "cards.hpp"
#include "tenon/sdk/include_search.hpp"

namespace tenon::ngspice {

using Cards = std::shared_ptr<const std::vector<Card>>;

/// One way in which a file is used. A file that is included both outside and inside a subcircuit
/// has two, since only the first defines parameters of the circuit.
struct DeckFile {
    ModelFile file;
    Cards cards;  ///< Null for data.
};

/// A card that ngspice reads, with what surrounds it.
struct PlacedCard {
    const Card* card = nullptr;
    std::size_t file = 0;               ///< Among the deck's files.
    std::optional<std::size_t> target;  ///< The file that it refers to.

    /// False in a subcircuit, in a library section that is not used, and in a sourced file.
    bool is_global = true;

    bool is_conditional = false;
};

/// A netlist and everything that it pulls in.
struct Deck {
    std::vector<DeckFile> files;  ///< The netlist comes first.
    std::optional<std::size_t> init_file;
    std::vector<PlacedCard> cards;  ///< In the order in which ngspice reads them.

    /// False while a file is the output of a node that has yet to run.
    bool is_complete = true;

    std::vector<const PlacedCard*> cards_of(Card::Kind kind) const;
};

using CardSource = std::function<Cards(const Path& location, FileRole role)>;

/// The cards in a file's bytes. Throws INVALID_ENCODING for what is not text.
std::vector<Card> parse_deck_file(std::string_view bytes, FileRole role);

/// Throws, with the file and the line, for a file that is missing or that includes itself.
Deck read_deck(IncludeSearch& search, const CardSource& source);

}  // namespace tenon::ngspice
