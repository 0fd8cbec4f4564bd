#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tenon::calculix {

/// A line of a deck that the adaptor may read or change. Those of a mesh are not among them.
struct Card {
    enum class Kind {
        keyword,
        data,           ///< With a placeholder.
        heading,        ///< Likewise, but free text.
        default_value,  ///< Below *PARAMETER.
    };

    Kind kind = Kind::keyword;
    std::string text;
    int line = 0;
    std::size_t offset = 0;  ///< Of the text in its file.
};

std::vector<Card> read_cards(std::string_view bytes);

/// As CalculiX sees it: "*NODEFILE" for "*Node file, nset=a".
std::string keyword_of(std::string_view line);

/// A `<name>` in a line.
struct Placeholder {
    std::size_t offset = 0;
    std::string name;

    std::size_t end() const { return offset + name.size() + 2; }
};

std::vector<Placeholder> placeholders_in(std::string_view line);

/// The part of a keyword line that names a file to read, or nothing.
std::string_view file_name_in(std::string_view line);

/// Shortens the numbers of data lines that are too long for CalculiX, which would cut them off.
std::string with_fitted_numbers(std::string_view deck);

}  // namespace tenon::calculix
