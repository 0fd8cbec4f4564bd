#include "tenon/workflow/reading/yaml_hints.hpp"

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/sdk/user_text.hpp"
#include "tenon/workflow/reading/lines.hpp"
#include "tenon/workflow/reading/parsers.hpp"

namespace tenon::workflow {
namespace {

constexpr std::string_view expression_opening = "${{";
constexpr std::size_t nowhere = std::string_view::npos;

/// Advice for the problems whose words, with those of their context, hold `words`.
struct YamlAdvice {
    std::string_view words;
    std::string_view hint;
    bool lies_at_context = false;
};

constexpr YamlAdvice yaml_advice[] = {
    {"mapping values are not allowed",
     "check the indentation of this line and the colon on the line above; text that holds ': ' "
     "needs quotes"},
    {"unexpected ':'", "put a space after the colon"},
    {"escape", "a backslash starts an escape inside double quotes: use single quotes"},
    {"hexdecimal", "a backslash starts an escape inside double quotes: use single quotes"},
    {"quoted scalar", "close the quote that opens here", true},
    {"simple key", "a key needs a colon and a space after it", true},
    {"scanning an alias", "text that starts with * needs quotes", true},
    {"scanning an anchor", "text that starts with & needs quotes", true},
    {"scanning a tag", "text that starts with ! needs quotes", true},
    {"scanning a block scalar",
     "the text after | or > starts on the next line, and other text that starts so needs quotes"},
    {"cannot start any token", "text that starts with @, ` or % needs quotes"},
    {"flow sequence", "close the [ that opens here, and put commas between its items", true},
    {"flow mapping", "close the { that opens here, and put commas between its members", true},
    {"flow node", "look for a bracket left open or a stray comma"},
    {"", "check the indentation, and that text which starts with a quote also ends with it"},
};

Fault unquoted_expression_fault(std::string_view expression) {
    const char quote = expression.find('"') == nowhere ? '"' : '\'';
    return {.code = "INVALID_YAML",
            .message = "an expression that is not in quotes breaks the YAML here",
            .hint = fmt::format("quote the whole value, as in {0}{1}{0}", quote,
                                shortened(expression, 80))};
}

Fault no_break_space_fault() {
    return {.code = "INVALID_YAML",
            .message = "a no-break space (U+00A0) stands where YAML needs an ordinary space",
            .hint = "type the spaces of this line again"};
}

Fault tab_fault() {
    return {.code = "INVALID_YAML",
            .message = "a tab stands where YAML needs spaces",
            .hint = "indent with spaces"};
}

/// The offset of the first expression of a line that stands outside quotes and comments.
std::size_t find_unquoted_expression(std::string_view line) {
    char quote = 0;
    for (std::size_t offset = 0; offset < line.size(); ++offset) {
        const char character = line[offset];
        const bool starts_word =
            offset == 0 || std::string_view(" [{,").find(line[offset - 1]) != nowhere;

        if (quote != 0) {
            quote = character == quote ? '\0' : quote;
        } else if (starts_word && (character == '"' || character == '\'')) {
            quote = character;
        } else if (starts_word && character == '#') {
            break;
        } else if (line.substr(offset).starts_with(expression_opening)) {
            return offset;
        }
    }
    return nowhere;
}

/// The expression that starts the text, with the braces that close it.
std::string_view leading_expression(std::string_view text) {
    int depth = 0;
    for (std::size_t offset = 1; offset < text.size(); ++offset) {
        depth += static_cast<int>(text[offset] == '{') - static_cast<int>(text[offset] == '}');
        if (depth == 0) {
            return text.substr(0, offset + 1);
        }
    }
    return trimmed(text);
}

int column_at(std::string_view line, std::size_t offset) {
    return static_cast<int>(character_count(line.substr(0, offset))) + 1;
}

/// The mistakes that show in the line on which libyaml stopped.
std::optional<Fault> fault_in_line(std::string_view line, Position stop) {
    const auto at_offset = [&](std::size_t offset, Fault fault) {
        return fault_at({.line = stop.line, .column = column_at(line, offset)}, std::move(fault));
    };

    const std::size_t tab = line.find('\t');
    if (tab != nowhere && column_at(line, tab) == stop.column) {
        return at_offset(tab, tab_fault());
    }

    const std::size_t start = find_unquoted_expression(line);
    if (start != nowhere && column_at(line, start) < stop.column) {
        return at_offset(start, unquoted_expression_fault(leading_expression(line.substr(start))));
    }

    const std::size_t space = line.find(no_break_space);
    if (space != nowhere && space == line.find_first_not_of(' ')) {
        return at_offset(space, no_break_space_fault());
    }
    return std::nullopt;
}

/// A no-break space after a colon makes its line text, which libyaml notices only further down.
std::optional<Fault> fault_after_colon(std::string_view text, Position stop) {
    const std::size_t colon = text.find(fmt::format(":{}", no_break_space));
    if (colon == nowhere) {
        return std::nullopt;
    }

    const Position space = PositionCounter(text).at(colon + 1);
    return space.line <= stop.line ? std::optional(fault_at(space, no_break_space_fault()))
                                   : std::nullopt;
}

}  // namespace

Fault explain_yaml_problem(std::string_view text, const YamlProblem& problem) {
    const std::string_view line = line_text(text, find_line_starts(text), problem.position.line);
    if (std::optional<Fault> fault = fault_in_line(line, problem.position)) {
        return std::move(*fault);
    }
    if (std::optional<Fault> fault = fault_after_colon(text, problem.position)) {
        return std::move(*fault);
    }

    const std::string words(trimmed(fmt::format("{} {}", problem.problem, problem.context)));
    const YamlAdvice& advice = *std::ranges::find_if(
        yaml_advice, [&](const YamlAdvice& each) { return words.find(each.words) != nowhere; });

    return fault_at(advice.lies_at_context ? problem.context_position : problem.position,
                    {.code = "INVALID_YAML",
                     .message = "this is not valid YAML: " + words,
                     .hint = std::string(advice.hint)});
}

std::optional<Fault> misread_scalar_fault(std::string_view scalar) {
    if (scalar.starts_with(no_break_space)) {
        return no_break_space_fault();
    }

    const std::size_t start = scalar.rfind(expression_opening);
    const bool is_escaped = start != nowhere && scalar.substr(0, start).ends_with('$');
    if (start == nowhere || is_escaped || scalar.find("}}", start) != nowhere) {
        return std::nullopt;
    }
    return Fault{.code = "INVALID_YAML",
                 .message = fmt::format("the expression '{}' ends before its closing }}}}",
                                        shortened(scalar.substr(start), 80)),
                 .hint = "close it, and quote the whole value if it holds ': ' or ' #'"};
}

}  // namespace tenon::workflow
