#include "tenon/workflow/expression/parser.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/workflow/expression/functions.hpp"
#include "tenon/workflow/expression/scanner.hpp"

namespace tenon::workflow {
namespace {

constexpr std::string_view opening = "${{";
constexpr std::string_view closing = "}}";
constexpr int expression_depth_limit = 64;
constexpr std::size_t expression_length_limit = 64UL << 10;

constexpr const char* operator_hint =
    "join two values with an operator such as +, and write an unusual name as ['Load (N)']";
constexpr const char* closing_hint = "an expression is ${{ ... }}; write $${{ for a literal ${{";

/// Recursive descent, with one function for each level of precedence from the loosest.
class ExpressionParser {
public:
    ExpressionParser(Origin origin, std::size_t offset)
        : origin_(origin), offset_(offset), scanner_(origin, offset) {}

    Expression to_end() {
        Expression whole = choice();
        if (scanner_.peek().kind != Token::Kind::end) {
            scanner_.refuse_next("an operator", operator_hint);
        }
        return whole;
    }

    /// Sets `end` to the offset after the closing braces. What follows them is never scanned.
    Expression to_closing(std::size_t& end) {
        Expression whole = choice();
        end = scanner_.peek().begin + closing.size();
        if (!origin_.text().substr(scanner_.peek().begin).starts_with(closing)) {
            const bool is_closed =
                origin_.text().find(closing, scanner_.peek().begin) != std::string_view::npos;
            scanner_.refuse_next("an operator or '}}'", is_closed ? operator_hint : closing_hint);
        }
        return whole;
    }

private:
    using Kind = Expression::Kind;
    using Level = Expression (ExpressionParser::*)();

    Expression choice() {
        Expression first = fallback();
        if (!scanner_.accept("if")) {
            return first;
        }

        Expression chosen = starting_with(Kind::choice, std::move(first));
        chosen.operands.push_back(fallback());
        expect("else", "write 'a if condition else b'");
        chosen.operands.push_back(nested(&ExpressionParser::choice));
        return ended(std::move(chosen));
    }

    Expression fallback() { return chain(Kind::fallback, {"??"}, &ExpressionParser::disjunction); }

    Expression disjunction() {
        return chain(Kind::disjunction, {"or"}, &ExpressionParser::conjunction);
    }

    Expression conjunction() {
        return chain(Kind::conjunction, {"and"}, &ExpressionParser::inversion);
    }

    Expression inversion() {
        return scanner_.sees("not") ? prefixed(Kind::inversion, &ExpressionParser::inversion)
                                    : comparison();
    }

    Expression comparison() {
        return chain(Kind::comparison, {"==", "!=", "<", "<=", ">", ">=", "in", "not in"},
                     &ExpressionParser::sum);
    }

    Expression sum() { return chain(Kind::arithmetic, {"+", "-"}, &ExpressionParser::product); }

    Expression product() {
        return chain(Kind::arithmetic, {"*", "/", "%"}, &ExpressionParser::negation);
    }

    Expression negation() {
        return scanner_.sees("-") ? prefixed(Kind::negation, &ExpressionParser::negation) : power();
    }

    Expression power() {
        Expression base = postfix();
        if (!scanner_.sees("**")) {
            return base;
        }

        Expression raised = starting_with(Kind::arithmetic, std::move(base));
        raised.operators.push_back(scanner_.take().text);
        raised.operands.push_back(nested(&ExpressionParser::negation));
        return ended(std::move(raised));
    }

    Expression postfix() {
        const int outer_depth = depth_;
        Expression whole = primary();
        while (scanner_.sees(".") || scanner_.sees("[")) {
            descend();
            whole = starting_with(Kind::index, std::move(whole));
            if (scanner_.take().text == ".") {
                whole.operands.push_back(word_as_text());
            } else {
                whole.operands.push_back(choice());
                expect("]", "close the bracket");
            }
            whole.end = scanner_.taken_end();
        }
        depth_ = outer_depth;
        return whole;
    }

    Expression primary() {
        if (scanner_.peek().begin - offset_ > expression_length_limit) {
            refuse_limit(fmt::format("is longer than {} KiB", expression_length_limit >> 10));
        }

        Expression made = starting_here(Kind::literal);
        if (scanner_.peek().kind == Token::Kind::literal) {
            made.literal = scanner_.take().literal;
        } else if (scanner_.accept("(")) {
            const std::uint32_t begin = made.begin;
            made = nested(&ExpressionParser::choice);
            made.begin = begin;
            expect(")", "close the parenthesis");
        } else if (scanner_.accept("[")) {
            made.kind = Kind::list;
            read_items(made, "]");
        } else if (scanner_.accept("{")) {
            made.kind = Kind::map;
            read_items(made, "}");
        } else if (scanner_.peek().kind == Token::Kind::word) {
            read_word(made);
        } else {
            scanner_.refuse_next("a value",
                                 "write a number, quoted text or a name such as inputs.x");
        }
        return ended(std::move(made));
    }

    void read_word(Expression& made) {
        const std::string_view word = scanner_.take().text;
        if (word == "true" || word == "false") {
            made.literal = word == "true";
        } else if (scanner_.accept("(")) {
            read_items(made, ")");
            name_call(made, word);
        } else if (word != "null") {
            made.kind = Kind::name;
            made.name = word;
        }
    }

    static void name_call(Expression& call, std::string_view word) {
        const bool gathers = word == "all" || word == "ok";
        call.kind = gathers ? Kind::gather : Kind::call;
        call.name = word;
        try {
            if (!gathers) {
                call.function = &require_function(word, call.operands.size());
            } else if (call.operands.empty()) {
                throw Error("INVALID_EXPRESSION", fmt::format("{}() needs what to gather", word),
                            fmt::format("write {}(nodes.name.values.name)", word));
            }
        } catch (const Error& error) {
            throw Error(call.placed(error.fault()));
        }
    }

    void read_items(Expression& holder, std::string_view bracket) {
        while (!scanner_.accept(bracket)) {
            if (holder.kind == Kind::map) {
                const bool bare = scanner_.peek().kind == Token::Kind::word;
                holder.operands.push_back(bare ? word_as_text()
                                               : nested(&ExpressionParser::primary));
                expect(":", "write a map as {name: value, ...}");
            }
            holder.operands.push_back(nested(&ExpressionParser::choice));

            if (!scanner_.sees(bracket) && !scanner_.accept(",")) {
                scanner_.refuse_next(fmt::format("',' or '{}'", bracket),
                                     "separate the items with commas, and close the bracket");
            }
        }
    }

    Expression word_as_text() {
        if (scanner_.peek().kind != Token::Kind::word) {
            scanner_.refuse_next("a name", "write an unusual name as ['name']");
        }
        Expression word = starting_here(Kind::literal);
        word.literal = scanner_.take().text;
        return ended(std::move(word));
    }

    /// Operands of one level make one flat node, so that a long sum makes no deep tree.
    Expression chain(Kind kind, std::initializer_list<std::string_view> operators, Level operand) {
        const auto sees_operator = [&] {
            return std::ranges::any_of(operators, [&](auto text) { return scanner_.sees(text); });
        };

        Expression first = (this->*operand)();
        if (!sees_operator()) {
            return first;
        }

        Expression whole = starting_with(kind, std::move(first));
        while (sees_operator()) {
            whole.operators.push_back(scanner_.take().text);
            whole.operands.push_back((this->*operand)());
        }
        return ended(std::move(whole));
    }

    Expression prefixed(Kind kind, Level operand) {
        Expression whole = starting_here(kind);
        scanner_.take();
        whole.operands.push_back(nested(operand));
        return ended(std::move(whole));
    }

    Expression nested(Level level) {
        descend();
        Expression inner = (this->*level)();
        --depth_;
        return inner;
    }

    void descend() {
        if (++depth_ > expression_depth_limit) {
            refuse_limit(fmt::format("nests deeper than {} levels", expression_depth_limit));
        }
    }

    [[noreturn]] void refuse_limit(std::string_view excess) const {
        throw Error(
            origin_.placed_in_text({.code = "LIMIT_EXCEEDED",
                                    .message = fmt::format("the expression {}", excess),
                                    .hint = "move data to an input, and long sums to a step"},
                                   offset_));
    }

    void expect(std::string_view text, const char* hint) {
        if (!scanner_.accept(text)) {
            scanner_.refuse_next(fmt::format("'{}'", text), hint);
        }
    }

    Expression starting_here(Kind kind) const {
        return {.kind = kind, .origin = origin_, .begin = scanner_.peek().begin};
    }

    Expression starting_with(Kind kind, Expression first) const {
        Expression whole{.kind = kind, .origin = origin_, .begin = first.begin};
        whole.operands.push_back(std::move(first));
        return whole;
    }

    Expression ended(Expression expression) const {
        expression.end = scanner_.taken_end();
        return expression;
    }

    Origin origin_;
    std::size_t offset_;
    Scanner scanner_;
    int depth_ = 0;
};

/// Adds the text from `at` up to the next expression to `literal`. Returns where that expression's
/// opening is, or `npos`.
std::size_t read_literal_text(std::string_view text, std::size_t at, std::string& literal) {
    while (true) {
        const std::size_t found = text.find(opening, at);
        literal += text.substr(at, found - at);
        if (found == std::string_view::npos || found == at || text[found - 1] != '$') {
            return found;
        }
        literal += opening.substr(1);
        at = found + opening.size();
    }
}

}  // namespace

std::optional<std::string> literal_text(std::string_view text) {
    std::string literal;
    if (read_literal_text(text, 0, literal) != std::string_view::npos) {
        return std::nullopt;
    }
    return literal;
}

Expression parse_embedded(Origin origin) {
    const std::string_view text = origin.text();
    Expression whole{.kind = Expression::Kind::text,
                     .origin = origin,
                     .end = static_cast<std::uint32_t>(text.size())};

    for (std::size_t at = 0; at < text.size();) {
        std::string literal;
        at = read_literal_text(text, at, literal);
        if (!literal.empty()) {
            whole.operands.push_back({.origin = origin, .literal = json::string(literal)});
        }
        if (at != std::string_view::npos) {
            whole.operands.push_back(ExpressionParser(origin, at + opening.size()).to_closing(at));
        }
    }

    if (whole.operands.size() == 1) {
        return std::move(whole.operands.front());
    }
    return whole;
}

Expression parse_bare(Origin origin) {
    const std::string_view text = origin.text();
    if (!trimmed(text).starts_with(opening)) {
        return ExpressionParser(origin, 0).to_end();
    }

    std::size_t end = 0;
    Expression whole =
        ExpressionParser(origin, text.find(opening) + opening.size()).to_closing(end);
    if (!trimmed(text.substr(end)).empty()) {
        throw Error(
            origin.placed_in_text({.code = "INVALID_EXPRESSION",
                                   .message = "a condition is one expression, but text follows it",
                                   .hint = "leave out ${{ and }}, or put them around all of it"},
                                  end));
    }
    return whole;
}

}  // namespace tenon::workflow
