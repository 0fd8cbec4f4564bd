#include "cards.hpp"

#include <algorithm>
#include <cctype>

#include "tenon/sdk/adaptor/deck_number.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::calculix {
namespace {

bool is_placeholder_name(std::string_view name) {
    const auto is_name_part = [](unsigned char character) {
        return std::isalnum(character) != 0 || character == '_';
    };
    return !name.empty() && std::ranges::all_of(name, is_name_part);
}

std::string fitted_field(std::string_view field) {
    std::string digits(trimmed(field));
    if (digits.size() <= deck_number_width) {
        return std::string(field);
    }

    // Fortran also writes an exponent with a D.
    std::ranges::replace(digits, 'D', 'e');
    std::ranges::replace(digits, 'd', 'e');
    const std::optional<double> number = parse_double(digits);
    return number ? deck_number(*number) : std::string(field);
}

}  // namespace

std::vector<Card> read_cards(std::string_view bytes) {
    std::vector<Card> cards;
    std::string keyword;
    int number = 0;

    for (const std::string_view line : split_lines(bytes)) {
        ++number;
        const std::string_view text = trimmed(line);
        const auto add = [&](Card::Kind kind) {
            const auto offset = static_cast<std::size_t>(line.data() - bytes.data());
            cards.push_back({kind, std::string(line), number, offset});
        };

        if (text.empty() || text.starts_with("**")) {
            continue;
        }
        if (text.starts_with('*')) {
            keyword = keyword_of(text);
            add(Card::Kind::keyword);
        } else if (keyword == "*PARAMETER") {
            add(Card::Kind::default_value);
        } else if (text.find('<') != std::string_view::npos) {
            add(keyword == "*HEADING" ? Card::Kind::heading : Card::Kind::data);
        }
    }
    return cards;
}

std::string keyword_of(std::string_view line) {
    std::string keyword;
    for (const unsigned char character : line.substr(0, line.find(','))) {
        if (character > ' ') {
            keyword += static_cast<char>(std::toupper(character));
        }
    }
    return keyword;
}

std::vector<Placeholder> placeholders_in(std::string_view line) {
    constexpr std::size_t none = std::string_view::npos;
    std::vector<Placeholder> found;

    for (std::size_t start = line.find('<'); start != none; start = line.find('<', start + 1)) {
        const std::size_t end = line.find_first_of("<>", start + 1);
        const std::string_view name = line.substr(start + 1, end - start - 1);
        if (end != none && line[end] == '>' && is_placeholder_name(name)) {
            found.push_back({start, std::string(name)});
        }
    }
    return found;
}

std::string_view file_name_in(std::string_view line) {
    const bool is_include = keyword_of(line).starts_with("*INCLUDE");

    for (const std::string_view option : split(line, ',')) {
        const std::size_t equals = option.find('=');
        if (equals == std::string_view::npos) {
            continue;
        }

        // The name of an included file runs to the end of the line.
        if (is_include) {
            const std::string_view name = trimmed(line.substr(line.find('=') + 1));
            return name.starts_with('"') ? name.substr(1, name.find('"', 1) - 1) : name;
        }

        const std::string key = keyword_of(option.substr(0, equals));
        if (key == "INPUT" || key.ends_with("FILE")) {
            return trimmed(option.substr(equals + 1));
        }
    }
    return {};
}

std::string with_fitted_numbers(std::string_view deck) {
    std::string fitted;
    fitted.reserve(deck.size());

    for (const std::string_view line : split_lines(deck)) {
        const bool is_data = !trimmed(line).starts_with('*');
        for (const std::string_view field : split(line, ',')) {
            fitted += is_data ? fitted_field(field) : std::string(field);
            fitted += ',';
        }
        fitted.back() = '\n';
    }
    return fitted;
}

}  // namespace tenon::calculix
