#include "deck.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "layout.hpp"
#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ngspice {
namespace {

/// Includes that each pull in the next one twice would otherwise never end.
constexpr std::size_t most_inclusions = 100'000;

/// Follows includes as ngspice does, which pastes each file into the text around it.
class DeckWalk {
public:
    DeckWalk(IncludeSearch& search, const CardSource& source) : search_(search), source_(source) {}

    Deck read() {
        walk(add_file(search_.main(), FileRole::netlist));

        if (const std::optional<ModelFile> init = search_.find(search_.main(), init_file)) {
            scope_ = {.is_sourced = true};
            deck_.init_file = add_file(*init, FileRole::script);
            walk(*deck_.init_file);
        }
        return std::move(deck_);
    }

private:
    using Kind = Card::Kind;

    /// The search of a library for one section.
    struct Library {
        std::string wanted;
        bool is_found = false;
        bool is_in_wanted = false;
    };

    struct Scope {
        int subcircuits = 0;
        int conditions = 0;
        bool is_sourced = false;
        std::optional<Library> library;

        bool is_local() const { return subcircuits > 0 || is_sourced; }

        bool is_used() const { return !library || library->is_in_wanted; }
    };

    /// Data has no role.
    std::size_t add_file(const ModelFile& file, std::optional<FileRole> role) {
        const auto [entry, is_new] =
            uses_.emplace(std::tuple(file.name, role, scope_.is_local()), deck_.files.size());

        if (is_new) {
            const bool is_read = role && file.location;
            deck_.is_complete = deck_.is_complete && (is_read || !role);
            deck_.files.push_back(
                {.file = file, .cards = is_read ? cards_in(file, *role) : nullptr});
        }
        return entry->second;
    }

    Cards cards_in(const ModelFile& file, FileRole role) const {
        try {
            return source_(*file.location, role);
        } catch (Error& error) {
            error.faults().front().file = file.location->string();
            throw;
        }
    }

    void walk(std::size_t file) {
        const Cards cards = deck_.files[file].cards;
        if (cards == nullptr) {
            return;
        }

        for (const Card& card : *cards) {
            const PlacedCard placed{.card = &card,
                                    .file = file,
                                    .is_global = scope_.is_used() && !scope_.is_local(),
                                    .is_conditional = scope_.conditions > 0};
            if (!follow_bracket(card)) {
                take(placed);
            }
        }
    }

    /// False for a card that neither opens nor closes anything.
    bool follow_bracket(const Card& card) {
        if (card.kind == Kind::subcircuit || card.kind == Kind::subcircuit_end) {
            scope_.subcircuits += card.kind == Kind::subcircuit ? 1 : -1;
        } else if (card.kind == Kind::condition || card.kind == Kind::condition_end) {
            scope_.conditions += card.kind == Kind::condition ? 1 : -1;
        } else if (scope_.library && card.kind == Kind::section_end) {
            scope_.library->is_in_wanted = false;
        } else if (scope_.library && card.kind == Kind::section) {
            Library& library = *scope_.library;
            library.is_in_wanted = !library.is_found && lower_case(card.name) == library.wanted;
            library.is_found = library.is_found || library.is_in_wanted;
        } else {
            return false;
        }
        return true;
    }

    void take(const PlacedCard& placed) {
        const Card& card = *placed.card;

        // ngspice opens the includes of every section of a library, used or not.
        if (card.kind == Kind::include || card.kind == Kind::section) {
            take_include(placed);
        } else if (!scope_.is_used()) {
            return;
        } else if (card.kind == Kind::library) {
            take_library(placed);
        } else if (card.kind == Kind::data_file || card.kind == Kind::sourced_file) {
            take_opened_file(placed);
        } else if (card.kind != Kind::parameter || placed.is_global) {
            deck_.cards.push_back(placed);
        }
    }

    void take_include(PlacedCard placed) {
        const FileRole role = placed.card->is_command ? FileRole::script : FileRole::include;
        const std::size_t known_files = deck_.files.size();
        placed.target = add_file(required_file(placed), role);

        // Each section of a process library includes much the same hundreds of files.
        const bool adds_nothing =
            !scope_.is_used() && *placed.target < known_files && !has_sections(*placed.target);
        if (adds_nothing) {
            deck_.cards.push_back(placed);
        } else {
            enter(placed);
        }
    }

    void take_library(PlacedCard placed) {
        placed.target = add_file(required_file(placed), FileRole::include);

        const std::string& section = placed.card->detail;
        const std::optional<Library> outer = std::exchange(scope_.library, Library{section});
        enter(placed);
        const bool is_found = std::exchange(scope_.library, outer)->is_found;

        if (!is_found && deck_.is_complete) {
            refuse(placed, "INVALID_SOURCE",
                   fmt::format("the library '{}' has no section '{}'", placed.card->name, section),
                   choices_hint(section, sections_of(*placed.target), "it has"));
        }
    }

    /// Such a file may be missing now, because a script may write it first.
    void take_opened_file(PlacedCard placed) {
        const ModelFile holder = deck_.files[placed.file].file;
        std::optional<ModelFile> file = search_.find(holder, placed.card->name);
        if (!file && !placed.card->is_command) {
            // This is what ngspice itself would look for.
            file = search_.find(holder, lower_case(placed.card->name));
        }

        if (!file) {
            deck_.cards.push_back(placed);
            return;
        }

        const bool is_data = placed.card->kind == Kind::data_file;
        const Scope outer = std::exchange(scope_, {.is_sourced = true});
        placed.target = add_file(*file, is_data ? std::nullopt : std::optional(FileRole::netlist));
        enter(placed);
        scope_ = outer;
    }

    void enter(const PlacedCard& placed) {
        if (!open_.insert(placed.card).second) {
            refuse(placed, "INVALID_SOURCE",
                   fmt::format("'{}' leads back to this line", placed.card->name),
                   "a file cannot include itself, directly or through others");
        }
        if (++inclusions_ > most_inclusions || open_.size() > nesting_limit) {
            refuse(placed, "LIMIT_EXCEEDED",
                   fmt::format("files are included more than {} times or {} levels deep",
                               most_inclusions, nesting_limit),
                   "include each file once");
        }

        deck_.cards.push_back(placed);
        walk(*placed.target);
        open_.erase(placed.card);
    }

    ModelFile required_file(const PlacedCard& placed) {
        const std::string& name = placed.card->name;
        std::optional<ModelFile> file = search_.find(deck_.files[placed.file].file, name);
        if (!file) {
            refuse(placed, "SOURCE_MISSING", fmt::format("cannot find the file '{}'", name),
                   "it is looked for under `files`, then from the netlist's folder, then from the "
                   "folder of this file");
        }
        return std::move(*file);
    }

    std::vector<std::string> sections_of(std::size_t file) const {
        std::vector<std::string> names;
        for (const Card& card : *deck_.files[file].cards) {
            if (card.kind == Kind::section) {
                names.push_back(lower_case(card.name));
            }
        }
        return names;
    }

    bool has_sections(std::size_t file) const {
        return deck_.files[file].cards != nullptr && !sections_of(file).empty();
    }

    [[noreturn]] void refuse(const PlacedCard& placed, std::string code, std::string message,
                             std::string hint) const {
        const Path& location = *deck_.files[placed.file].file.location;
        Fault fault{.code = std::move(code),
                    .message = std::move(message),
                    .hint = std::move(hint),
                    .file = location.string()};

        place_at_offset(fault, without_bom(read_file(location)), placed.card->offset);
        throw Error(std::move(fault));
    }

    IncludeSearch& search_;
    const CardSource& source_;
    Deck deck_;
    Scope scope_;
    std::map<std::tuple<std::string, std::optional<FileRole>, bool>, std::size_t> uses_;
    std::set<const Card*> open_;  ///< The references that led to the file being read.
    std::size_t inclusions_ = 0;
};

}  // namespace

std::vector<const PlacedCard*> Deck::cards_of(Card::Kind kind) const {
    std::vector<const PlacedCard*> found;
    for (const PlacedCard& placed : cards) {
        if (placed.card->kind == kind) {
            found.push_back(&placed);
        }
    }
    return found;
}

std::vector<Card> parse_deck_file(std::string_view bytes, FileRole role) {
    if (bytes.find('\0') != std::string_view::npos) {
        throw Error(Fault{.code = "INVALID_ENCODING",
                          .message = "expected a netlist, found zero bytes, as in UTF-16 text",
                          .hint = "save the file as UTF-8",
                          .line = 1,
                          .column = 1});
    }
    return read_cards(without_bom(bytes), role);
}

Deck read_deck(IncludeSearch& search, const CardSource& source) {
    return DeckWalk(search, source).read();
}

}  // namespace tenon::ngspice
