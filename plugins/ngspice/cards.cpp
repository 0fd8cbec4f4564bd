#include "cards.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <boost/algorithm/string/case_conv.hpp>

#include "tenon/sdk/text.hpp"

namespace tenon::ngspice {
namespace {

using Kind = Card::Kind;
constexpr std::size_t nowhere = std::string_view::npos;

bool is_analysis(const std::string& word) {
    static const std::set<std::string> names = {"ac", "dc",   "disto", "noise", "op",  "pss",
                                                "pz", "sens", "sp",    "tf",    "tran"};
    return names.contains(word);
}

/// The first words of a statement, each without its quotes. Missing ones are empty.
std::vector<std::string_view> leading_words(std::string_view text, std::size_t count) {
    std::vector<std::string_view> words;
    words.reserve(count);

    while (words.size() < count) {
        text = trimmed(text);
        const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
        const std::string_view ends = is_quoted ? text.substr(0, 1) : " \t";
        text.remove_prefix(is_quoted ? 1 : 0);

        words.push_back(text.substr(0, text.find_first_of(ends)));
        text.remove_prefix(std::min(words.back().size() + 1, text.size()));
    }
    return words;
}

/// A script names the folder of its own netlist so, which is searched anyway.
std::string_view without_input_directory(std::string_view file) {
    constexpr std::string_view prefix = "$inputdir/";
    return file.substr(file.starts_with(prefix) ? prefix.size() : 0);
}

struct Assignment {
    std::string_view name;
    std::string_view rest;  ///< The value and all that follows it.
};

/// Each "name = value". An operator such as "==" or "<=" has no name right before it.
std::vector<Assignment> find_assignments(std::string_view text) {
    constexpr std::string_view outside_names = " \t,(){}'\"=<>!+-*/?:&|^";

    std::vector<Assignment> assignments;
    bool is_in_string = false;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        is_in_string = is_in_string != (text[offset] == '"');
        if (is_in_string || text[offset] != '=' || text.substr(offset).starts_with("==")) {
            continue;
        }

        const std::string_view before = trimmed(text.substr(0, offset));
        const std::string_view name = before.substr(before.find_last_of(outside_names) + 1);
        if (!name.empty()) {
            assignments.push_back({.name = name, .rest = trimmed(text.substr(offset + 1))});
        }
    }
    return assignments;
}

/// Adds the cards of one statement.
class CardReader {
public:
    CardReader(const Statement& statement, std::vector<Card>& cards)
        : statement_(statement), words_(leading_words(statement.text, 3)), cards_(cards) {}

    void read() {
        const std::string keyword = lower_case(words_[0].substr(0, words_[0].find('(')));

        if (keyword.starts_with(".inc")) {
            add(Kind::include, statement_.text, words_[1]);
        } else if (keyword.starts_with(".lib")) {
            add(words_[2].empty() ? Kind::section : Kind::library, statement_.text, words_[1],
                lower_case(words_[2]));
        } else if (keyword == ".end") {
            add(Kind::end, statement_.text);
        } else if (statement_.is_command) {
            read_command(keyword);
        } else if (keyword.starts_with('.')) {
            read_dot_card(keyword);
        }
    }

private:
    void read_dot_card(const std::string& keyword) {
        static const std::map<std::string, Kind> brackets = {
            {".endl", Kind::section_end},   {".subckt", Kind::subcircuit},
            {".macro", Kind::subcircuit},   {".ends", Kind::subcircuit_end},
            {".eom", Kind::subcircuit_end}, {".if", Kind::condition},
            {".endif", Kind::condition_end}};

        if (const auto bracket = brackets.find(keyword); bracket != brackets.end()) {
            add(bracket->second, statement_.text);
        } else if (is_analysis(keyword.substr(1))) {
            add(Kind::analysis, statement_.text, keyword.substr(1));
        } else if (keyword.starts_with(".meas")) {
            add(Kind::measurement, statement_.text, lower_case(words_[2]), lower_case(words_[1]));
        } else if (keyword.starts_with(".para")) {
            read_parameters();
        } else if (keyword == ".model") {
            read_model_files();
        }
    }

    void read_command(const std::string& command) {
        static const std::set<std::string> opening_windows = {"plot", "iplot", "gnuplot", "edit"};
        static const std::set<std::string> opening_files = {"load", "osdi", "pre_osdi", "codemodel",
                                                            "pre_codemodel"};

        if (is_analysis(command) || command == "run") {
            add(Kind::analysis_command, statement_.text, command);
        } else if (command == "meas") {
            add(Kind::measure_command, statement_.text, lower_case(words_[2]));
        } else if (command == "quit" || command == "exit") {
            add(Kind::quit_command, statement_.text);
        } else if (opening_windows.contains(command)) {
            add(Kind::window_command, statement_.text);
        } else if (opening_files.contains(command) && !words_[1].empty()) {
            add(Kind::data_file, words_[1], without_input_directory(words_[1]));
        } else if (command == "source" && !words_[1].empty()) {
            add(Kind::sourced_file, words_[1], without_input_directory(words_[1]));
        }
    }

    void read_parameters() {
        for (const auto& [name, rest] : find_assignments(statement_.text)) {
            add(Kind::parameter, name, lower_case(name), rest.substr(0, 1));
        }
    }

    void read_model_files() {
        static const std::set<std::string> file_keys = {"file", "input_file", "state_file"};

        // Libraries hold megabytes of models, and almost none of them names a file.
        if (statement_.text.find('"') == nowhere) {
            return;
        }
        for (const auto& [name, rest] : find_assignments(statement_.text)) {
            const std::string_view file = leading_words(rest, 1).front();
            if (file_keys.contains(lower_case(name)) && rest.starts_with('"') && !file.empty()) {
                add(Kind::data_file, file, file);
            }
        }
    }

    /// `part` lies in the statement's text.
    void add(Kind kind, std::string_view part, std::string_view name = {},
             std::string_view detail = {}) {
        const auto offset = static_cast<std::size_t>(part.data() - statement_.text.data());
        cards_.push_back({.kind = kind,
                          .name = std::string(name),
                          .detail = std::string(detail),
                          .offset = statement_.offset + offset,
                          .size = part.size(),
                          .is_command = statement_.is_command,
                          .is_marked = statement_.is_marked});
    }

    const Statement& statement_;
    std::vector<std::string_view> words_;
    std::vector<Card>& cards_;
};

}  // namespace

std::vector<Card> read_cards(std::string_view text, FileRole role) {
    std::vector<Card> cards;
    for (const Statement& statement : read_statements(text, role)) {
        CardReader(statement, cards).read();
    }
    return cards;
}

std::string lower_case(std::string_view text) {
    return boost::to_lower_copy(std::string(text), std::locale::classic());
}

}  // namespace tenon::ngspice
