#include "tenon/registry/validator/pattern_syntax.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"

namespace tenon::registry::validator {
namespace {

constexpr int last_character = 0x10FFFF;
constexpr int deepest_group = 64;

struct CharacterRange {
    int first = 0;
    int last = 0;

    auto operator<=>(const CharacterRange&) const = default;
};

using CharacterSet = std::vector<CharacterRange>;

CharacterSet only(int character) {
    return {{character, character}};
}

bool is_one_character(const CharacterSet& set) {
    return set.size() == 1 && set.front().first == set.front().last;
}

CharacterSet complement(CharacterSet set) {
    std::ranges::sort(set);

    CharacterSet rest;
    int next = 0;
    for (const CharacterRange& range : set) {
        if (range.first > next) {
            rest.push_back({next, range.first - 1});
        }
        next = std::max(next, range.last + 1);
    }
    if (next <= last_character) {
        rest.push_back({next, last_character});
    }
    return rest;
}

CharacterSet digit_characters() {
    return {{'0', '9'}};
}

CharacterSet word_characters() {
    return {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
}

CharacterSet line_end_characters() {
    return {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
}

CharacterSet space_characters() {
    return {{'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},     {0x1680, 0x1680},
            {0x2000, 0x200A}, {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F},
            {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};
}

std::string set_syntax(const CharacterSet& set) {
    if (set.empty()) {
        return "(?:(?!))";
    }
    if (is_one_character(set)) {
        return fmt::format("\\x{{{:x}}}", set.front().first);
    }

    std::string ranges;
    for (const CharacterRange& range : set) {
        ranges += fmt::format("\\x{{{:x}}}-\\x{{{:x}}}", range.first, range.last);
    }
    return "[" + ranges + "]";
}

std::string word_boundary() {
    return fmt::format("(?:(?<={0})(?!{0})|(?<!{0})(?={0}))", set_syntax(word_characters()));
}

bool is_ascii_letter(wchar_t character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

class PatternTranslator {
public:
    explicit PatternTranslator(std::wstring_view pattern) : rest_(pattern) {}

    std::string translate() {
        std::string result = alternatives(0);
        if (!rest_.empty()) {
            refuse_pattern("a ')' closes nothing");
        }
        return result;
    }

private:
    bool accept(std::wstring_view start) {
        const bool found = rest_.starts_with(start);
        rest_.remove_prefix(found ? start.size() : 0);
        return found;
    }

    wchar_t next() {
        if (rest_.empty()) {
            refuse_pattern("it ends too early");
        }
        const wchar_t character = rest_.front();
        rest_.remove_prefix(1);
        return character;
    }

    std::string alternatives(int depth) {
        if (depth > deepest_group) {
            refuse_pattern("its groups nest too deeply");
        }

        std::string result = "(?:";
        while (!rest_.empty() && rest_.front() != ')') {
            if (accept(L"|")) {
                result += '|';
            } else if (const auto asserted = assertion(depth)) {
                result += *asserted;
            } else {
                result += atom(depth);
                result += quantifier();
            }
        }
        return result + ")";
    }

    std::string rest_of_group(int depth) {
        std::string inner = alternatives(depth + 1);
        next();
        return inner;
    }

    std::optional<std::string> assertion(int depth) {
        if (accept(L"^")) {
            return "\\A";
        }
        if (accept(L"$")) {
            return "\\z";
        }
        if (accept(L"\\b")) {
            return word_boundary();
        }
        if (accept(L"\\B")) {
            return "(?!" + word_boundary() + ")";
        }
        for (const std::string_view opening : {"(?=", "(?!", "(?<=", "(?<!"}) {
            if (accept(std::wstring(opening.begin(), opening.end()))) {
                return std::string(opening) + rest_of_group(depth) + ")";
            }
        }
        return std::nullopt;
    }

    std::string atom(int depth) {
        if (accept(L"(?<")) {
            rest_.remove_prefix(std::min(rest_.find('>'), rest_.size()));
            next();
            return rest_of_group(depth);
        }
        if (accept(L"(?:") || accept(L"(")) {
            return rest_of_group(depth);
        }
        if (accept(L"[")) {
            return set_syntax(character_class());
        }
        if (accept(L".")) {
            return set_syntax(complement(line_end_characters()));
        }
        if (!quantifier().empty()) {
            refuse_pattern("a repeat has nothing to repeat");
        }
        return set_syntax(character());
    }

    /// Empty if there is none. A brace that starts no count stands for itself.
    std::string quantifier() {
        std::size_t length = 0;
        if (rest_.starts_with('*') || rest_.starts_with('+') || rest_.starts_with('?')) {
            length = 1;
        } else if (rest_.starts_with('{') && rest_.find_first_of(L"0123456789") == 1) {
            const std::size_t end = rest_.find_first_not_of(L"0123456789,", 1);
            length = end != std::wstring_view::npos && rest_[end] == '}' ? end + 1 : 0;
        }

        std::string repeat(rest_.begin(), rest_.begin() + length);
        rest_.remove_prefix(length);
        return !repeat.empty() && accept(L"?") ? repeat + '?' : repeat;
    }

    CharacterSet character_class() {
        const bool negated = accept(L"^");

        CharacterSet set;
        while (!accept(L"]")) {
            CharacterSet part = character();
            if (!rest_.starts_with(L"-]") && accept(L"-")) {
                const CharacterSet end = character();
                if (!is_one_character(part) || !is_one_character(end) || end < part) {
                    refuse_pattern("a range must go from one character up to another");
                }
                part.front().last = end.front().last;
            }
            set.insert(set.end(), part.begin(), part.end());
        }
        return negated ? complement(set) : set;
    }

    CharacterSet character() { return accept(L"\\") ? escape(next()) : only(next()); }

    CharacterSet escape(wchar_t letter) {
        switch (letter) {
            case 'd':
                return digit_characters();
            case 'D':
                return complement(digit_characters());
            case 'w':
                return word_characters();
            case 'W':
                return complement(word_characters());
            case 's':
                return space_characters();
            case 'S':
                return complement(space_characters());
            default:
                return only(escaped_character(letter));
        }
    }

    int escaped_character(wchar_t letter) {
        constexpr std::wstring_view control_letters = L"btnvfr";
        if (const auto control = control_letters.find(letter); control != std::wstring_view::npos) {
            return '\b' + static_cast<int>(control);
        }
        if (letter == 'x') {
            return hexadecimal(2);
        }
        if (letter == 'u') {
            return unicode_escape();
        }
        if (letter == 'c' && !rest_.empty() && is_ascii_letter(rest_.front())) {
            return next() % 32;
        }
        if (letter == '0' && rest_.find_first_of(L"0123456789") != 0) {
            return 0;
        }
        if (is_ascii_letter(letter) || (letter >= '0' && letter <= '9')) {
            refuse_pattern(fmt::format("\\{} is not supported", static_cast<char>(letter)));
        }
        return letter;
    }

    int unicode_escape() {
        if (accept(L"{")) {
            const int character = hexadecimal(rest_.find('}'));
            next();
            return character;
        }

        const int unit = hexadecimal(4);
        if (unit < 0xD800 || unit > 0xDFFF) {
            return unit;
        }
        const int low = accept(L"\\u") ? hexadecimal(4) : 0;
        if (unit > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
            refuse_pattern("it holds half a surrogate pair");
        }
        return 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00);
    }

    int hexadecimal(std::size_t length) {
        const std::wstring_view wide = rest_.substr(0, length);
        const std::string digits(wide.begin(), wide.end());
        rest_.remove_prefix(wide.size());

        int character = last_character + 1;
        std::from_chars(digits.data(), digits.data() + digits.size(), character, 16);
        if (wide.size() != length || character > last_character ||
            wide.find_first_not_of(L"0123456789abcdefABCDEF") != std::wstring_view::npos) {
            refuse_pattern("an escape lacks its hexadecimal digits");
        }
        return character;
    }

    std::wstring_view rest_;
};

}  // namespace

std::string to_boost_syntax(std::wstring_view pattern) {
    return PatternTranslator(pattern).translate();
}

void refuse_pattern(std::string_view cause) {
    throw Error("INVALID_SCHEMA", fmt::format("the pattern cannot be used: {}", cause),
                "write an ECMAScript pattern without back references or Unicode properties");
}

}  // namespace tenon::registry::validator
