#include "deck.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "parameters.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::calculix {
namespace {

constexpr std::size_t deepest_include = 9;

std::vector<Card> cards_after_bom(std::string_view bytes) {
    return read_cards(without_bom(bytes));
}

/// Walks a deck in the order in which CalculiX reads it.
class DeckWalk {
public:
    /// Without `is_writing`, no file is read again whose cards are known.
    DeckWalk(IncludeSearch& search, const json::object& parameters, bool is_writing)
        : search_(search), parameters_(parameters), is_writing_(is_writing) {
        walk_file(search.main());
        parameters_.require_match(is_complete_);

        if (is_complete_ && counts_["*STEP"] == 0) {
            refuse_parameter("/deck", "the deck has no *STEP",
                             "a mesh alone belongs under `files`, for a deck to include");
        }
    }

    std::string take_text() {
        if (first_step_end_ && counts_["*STATIC"] == counts_["*ENDSTEP"]) {
            text_.insert(*first_step_end_, lacking_requests());
        }
        return std::move(text_);
    }

private:
    /// Only the displacements show that a static model is not held. A file is all text or binary.
    std::string_view lacking_requests() {
        if (counts_["*NODEFILE"] + counts_["*NODEOUTPUT"] > 0) {
            return "";
        }
        if (counts_["*ELEMENTOUTPUT"] > 0) {
            return "*NODE OUTPUT\nU\n";
        }
        return counts_["*ELFILE"] > 0 ? "*NODE FILE\nU\n" : "*NODE FILE\nU\n*EL FILE\nS\n";
    }

    void walk_file(const ModelFile& file) {
        static ParsedFiles<std::vector<Card>> parsed;

        if (!file.location) {
            is_complete_ = false;
        } else if (is_writing_) {
            write_file(file);
        } else {
            const auto cards = parsed.get(*file.location, cards_after_bom);
            for (const Card& card : *cards) {
                walk_card(file, card);
            }
        }
    }

    void write_file(const ModelFile& file) {
        const std::string bytes = read_file(*file.location);
        const std::string_view text = without_bom(bytes);

        std::size_t copied = 0;
        for (const Card& card : read_cards(text)) {
            text_ += text.substr(copied, card.offset - copied);
            walk_card(file, card);
            copied = card.offset + card.text.size();
        }
        text_ += text.substr(copied);
    }

    void walk_card(const ModelFile& file, const Card& card) {
        const std::string place = fmt::format("{}, line {}", file.seen_as.string(), card.line);
        if (card.kind == Card::Kind::default_value) {
            parameters_.define(card, place);
            return;
        }

        const std::string line = parameters_.filled(card, place);
        const std::string keyword = card.kind == Card::Kind::keyword ? keyword_of(line) : "";
        ++counts_[keyword];

        if (keyword == "*ENDSTEP" && !first_step_end_) {
            first_step_end_ = text_.size();
        }

        if (keyword.empty()) {
            text_ += line;
        } else if (keyword.starts_with("*INCLUDE")) {
            include(file, std::string(file_name_in(line)), place);
        } else if (keyword != "*PARAMETER") {
            text_ += with_staged_name(file, line);
        }
    }

    void include(const ModelFile& holder, const std::string& name, const std::string& place) {
        if (!placeholders_in(name).empty()) {
            return;  // It has no value, which is refused at the end.
        }

        const auto file = name.empty() ? std::nullopt : search_.find(holder, name);
        if (!file) {
            throw Error(Fault{.code = "SOURCE_MISSING",
                              .message = fmt::format("{}: there is no file '{}' to include", place,
                                                     valid_utf8(name)),
                              .hint = "correct the name, or give the file under `files`",
                              .pointer = "/deck"});
        }
        if (depth_ == deepest_include) {
            refuse_parameter(
                "/deck", fmt::format("{}: *INCLUDE goes more than {} files deep", place, depth_),
                "does a file include itself?");
        }

        ++depth_;
        walk_file(*file);
        --depth_;
    }

    /// For a card such as *SUBMODEL, whose file CalculiX reads itself.
    std::string with_staged_name(const ModelFile& holder, const std::string& line) {
        const std::string_view name = file_name_in(line);
        const auto file = name.empty() ? std::nullopt : search_.find(holder, std::string(name));
        if (!file) {
            return line;
        }
        return std::string(line).replace(name.data() - line.data(), name.size(), file->name);
    }

    IncludeSearch& search_;
    Parameters parameters_;
    bool is_writing_;
    bool is_complete_ = true;
    std::size_t depth_ = 0;
    std::map<std::string, std::size_t> counts_;  ///< By keyword.
    std::optional<std::size_t> first_step_end_;
    std::string text_;
};

}  // namespace

void inspect_deck(IncludeSearch& search, const json::object& parameters) {
    const DeckWalk walk(search, parameters, false);
}

std::string job_text(IncludeSearch& search, const json::object& parameters) {
    return with_fitted_numbers(DeckWalk(search, parameters, true).take_text());
}

}  // namespace tenon::calculix
