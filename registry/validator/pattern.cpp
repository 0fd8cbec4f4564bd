#include "tenon/registry/validator/pattern.hpp"

#include <stdexcept>

#include <boost/locale/encoding_utf.hpp>
#include <boost/regex.hpp>
#include <fmt/format.h>

#include "tenon/registry/validator/pattern_syntax.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::registry::validator {
namespace {

static_assert(sizeof(wchar_t) == 4, "one wchar_t must hold any character");

constexpr std::size_t longest_pattern_shown = 80;

/// Boost takes quadratic time to compile one. A plain character takes six here.
constexpr std::size_t longest_translation = 32768;

std::wstring to_characters(std::string_view text) {
    return boost::locale::conv::utf_to_utf<wchar_t>(text.data(), text.data() + text.size());
}

}  // namespace

struct Pattern::Automaton {
    boost::wregex regex;
};

Pattern::Pattern(std::string_view expression) : expression_(expression) {
    try {
        const std::wstring translated = to_characters(to_boost_syntax(to_characters(expression)));
        if (translated.size() > longest_translation) {
            refuse_pattern("it is too long");
        }
        automaton_ = std::make_shared<const Automaton>(Automaton{boost::wregex(translated)});
    } catch (const boost::regex_error&) {
        refuse_pattern("it is malformed, or looks behind by a varying length");
    }
}

bool Pattern::search(std::string_view text) const {
    const std::wstring characters = to_characters(text);
    try {
        return boost::regex_search(characters, automaton_->regex);
    } catch (const std::runtime_error&) {
        throw Error("LIMIT_EXCEEDED",
                    fmt::format("text of {} takes too many steps to match against {}",
                                counted(characters.size(), "character"),
                                shortened(expression_, longest_pattern_shown)),
                    "shorten the text, or simplify the schema's pattern");
    }
}

}  // namespace tenon::registry::validator
