#include <random>

#include <fmt/format.h>

#include "study.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

std::string document_with_text(std::string_view text) {
    return fmt::format(R"(inputs:
  n: 3
  word: héllo
  nothing: null
  template: $${{{{ inputs.n }}}}
  parts: [{{name: a, mass: 2}}, {{name: b, mass: 1}}, {{name: c, mass: 2}}]
  odd: {{two words: 7}}
nodes:
  a:
    route: echo/1
    with:
      v: >-
        {}
)",
                       text);
}

std::string document_with(std::string_view expression) {
    return document_with_text(fmt::format("${{{{ {} }}}}", expression));
}

using Pairs = std::vector<std::pair<std::string, std::string>>;

void expect_values(const Pairs& rows, std::string (*document)(std::string_view) = document_with) {
    Study study;
    for (const auto& [written, value] : rows) {
        study.expect({{document(written), "\na v=" + value}});
    }
}

/// A whole-number expression with as few parentheses as precedence allows, and its value.
struct Term {
    std::string text;
    long value = 0;
    int level = 0;  ///< Higher binds tighter.

    std::string at(int least) const { return level >= least ? text : '(' + text + ')'; }
};

Term random_term(std::mt19937& random, int depth) {
    enum Level { choice, fallback, sum, product, sign, power, atom };

    if (depth == 0) {
        const long digit = static_cast<long>(random() % 10);
        return {std::to_string(digit), digit, atom};
    }

    const Term a = random_term(random, depth - 1);
    const Term b = random_term(random, static_cast<int>(random() % depth));
    switch (random() % 10) {
        case 0:
            return {a.at(sum) + " + " + b.at(product), a.value + b.value, sum};
        case 1:
            return {a.at(sum) + " - " + b.at(product), a.value - b.value, sum};
        case 2:
            return {a.at(product) + " * " + b.at(sign), a.value * b.value, product};
        case 3:
            return {a.at(product) + " % 7", (a.value % 7 + 7) % 7, product};
        case 4:
            return {"-" + a.at(sign), -a.value, sign};
        case 5:
            return {a.at(atom) + " ** 2", a.value * a.value, power};
        case 6:
            return {"null ?? " + a.at(fallback), a.value, fallback};
        case 7:
            return {fmt::format("max({}, {})", a.text, b.text), std::max(a.value, b.value), atom};
        case 8:
            return {fmt::format("[{}, {}][-2]", a.text, b.text), a.value, atom};
        default:
            return {fmt::format("{} if not {} < {} and true or false else {}", a.at(fallback),
                                a.at(sum), b.at(sum), b.text),
                    std::max(a.value, b.value), choice};
    }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(expression_tests)

BOOST_AUTO_TEST_CASE(operators_calculate_and_compare) {
    expect_values({
        {"1 + 2 * 3 - 4", "3"},
        {"7 / 2", "3.5"},
        {"6 / 2", "3"},
        {"0.5 * 4", "2"},
        {"[-7 % 3, 7 % -3, 7.5 % 2]", "[2,-2,1.5]"},
        {"[-2 ** 2, 2 ** -1, 2 ** 3 ** 2]", "[-4,0.5,512]"},
        {"2 ** 62 + 1", "4611686018427387905"},
        {"2 ** 64", "1.8446744073709552e+19"},
        {"[1e3, .5, 2E-3, -0.0]", "[1000,0.5,0.002,0]"},
        {"'a' + \"b\"", R"("ab")"},
        {"[1] + [2]", "[1,2]"},
        {"[1 == 1.0, 1 == '01', [1, {a: 2}] == [1, {a: 2}], null != 0]", "[true,false,true,true]"},
        {"[1 < 2 < 3, 1 < 3 < 2, 2 >= 2, 'a' < 'b']", "[true,false,true,true]"},
        {"[2 in [1, 2], 'll' in inputs.word, 'x' in {y: 1}]", "[true,true,false]"},
        {"[1 in ['1', 1], 1 in ['2'], true == 'auto']", "[true,false,false]"},
        {"[2 not  in [1, 2], 3 not in [1], not inputs.n in [1]]", "[false,true,true]"},
        {"not true or true and false", "false"},
    });
}

BOOST_AUTO_TEST_CASE(only_the_branch_that_is_taken_is_evaluated) {
    expect_values({
        {"1 / 0 if false else 2", "2"},
        {"1 if inputs.n < 2 else 2 if inputs.n < 4 else 1 / 0", "2"},
        {"false and 1 / 0 > 1", "false"},
        {"true or 1 / 0 > 1", "true"},
        {"[inputs.nothing ?? null ?? 4, 0 ?? 1 / 0, false ?? 1, '' ?? 1]", R"([4,0,false,""])"},
    });
}

BOOST_AUTO_TEST_CASE(lists_and_maps_give_their_parts) {
    expect_values({
        {"inputs.odd['two words']", "7"},
        {"inputs['parts'][-1].name", R"("c")"},
        {"inputs.parts.mass", "[2,1,2]"},
        {"where(inputs.parts, 'mass', 2).name", R"(["a","c"])"},
        {"where(inputs.parts, 'mass', 9).name", "[]"},
        {"[min_by(inputs.parts, 'mass').name, max_by(inputs.parts, 'mass').name]", R"(["b","a"])"},
        {"{a: {b: 1}}", R"({"a":{"b":1}})"},
        {"{'x y': 1, (inputs.word): [2,],}", R"({"x y":1,"héllo":[2]})"},
    });
}

BOOST_AUTO_TEST_CASE(functions_give_known_results) {
    expect_values({
        {"[min([3, 1, 2]), max(3, 4.5), min('b', 'a')]", R"([1,4.5,"a"])"},
        {"[sum([]), sum([1, 2.5]), mean([1, 2]), median([9, 1, 2]), median([1, 2])]",
         "[0,3.5,1.5,2,1.5]"},
        {"stdev([1, 3, 5])", "2"},
        {"[len(inputs.word), len(inputs.parts), len(inputs.odd)]", "[5,3,1]"},
        {"[join([1, 'a', 0.5]), join(inputs.parts.name, ' + ')]", R"(["1,a,0.5","a + b + c"])"},
        {"[abs(-2), floor(-1.5), ceil(1.2), trunc(-1.7), pow(2, 10)]", "[2,-2,2,-1,1024]"},
        {"[round(2.5), round(3.14159, 2), round(1260, -2)]", "[2,3.14,1300]"},
        {"[sqrt(16), exp(0), log(1), log2(8), log10(1000), hypot(3, 4)]", "[4,1,0,3,3,5]"},
        {"[sin(0), cos(0), tan(0), asin(0), acos(1), sinh(0), cosh(0), tanh(0)]",
         "[0,1,0,0,0,0,1,0]"},
        {"[degrees(atan(1)), degrees(atan2(1, 0)), radians(180) == pi]", "[45,90,true]"},
        {"format('{} {:.2f} {:03d} {0} {{}}', 1e3, 2, 7)", R"("1000 2.00 007 1000 {}")"},
        {"format('{:>4}|{:.1%}|{:.1e}', 'a', 0.256, 1234)", R"("   a|25.6%|1.2e+03")"},
    });
}

BOOST_AUTO_TEST_CASE(inside_longer_text_an_expression_gives_text_that_is_not_scanned_again) {
    expect_values(
        {
            {"${{ inputs.n }}", "3"},
            {"${{inputs.n}}${{ inputs.n }}", R"("33")"},
            {"${{ 1e3 }} ${{ 1000.0 }} ${{ 0.1 + 0.2 }} ${{ 1e-7 }} ${{ true }}",
             R"("1000 1000 0.30000000000000004 1e-07 true")"},
            {"x${{ [1, 'a'] }}", R"("x[1,\"a\"]")"},
            {"$${{ inputs.n }} $HOME ${x} }}", R"("${{ inputs.n }} $HOME ${x} }}")"},
            {"$${{ ${{ inputs.n }}", R"("${{ 3")"},
            {"${{ inputs.template }}!", R"("${{ inputs.n }}!")"},
            {"${{ '}}' + '${{ x' }}'", R"("}}${{ x'")"},
            {R"(${{ 'it\'s\n' }})", R"("it's\n")"},
        },
        document_with_text);
}

BOOST_AUTO_TEST_CASE(a_dash_is_part_of_a_name_unless_what_follows_can_be_subtracted) {
    Study().expect({{R"(
inputs: {n: 5, top-load-n: 7}
nodes:
  step-1: {route: echo/1, with: {v: "${{ inputs.top-load-n }}"}}
  b:
    route: echo/1
    with:
      v: ${{ nodes.step-1.values.v-inputs.n }}
      w: ${{ [inputs.n-1, inputs.n-1e-1, inputs.n-abs (2), inputs.n-pi < 2] }})",
                     "\nstep-1 v=7\nb v=2 w=[4,4.9,3,true]"}});
}

BOOST_AUTO_TEST_CASE(a_folded_expression_keeps_its_type_and_other_blocks_their_line_feed) {
    Study().expect({
        {"version: echo/1\nv: >\n  ${{ [1,\n  2] }}\n", "\necho v=[1,2]"},
        {"version: echo/1\nv: >\n  ${{ 1 }} ${{ 2 }}\n", "\necho v=\"1 2\\n\""},
        {"version: echo/1\nv: |\n  ${{ 1 }}\n", "\necho v=\"1\\n\""},
    });
}

BOOST_AUTO_TEST_CASE(a_mistake_is_placed_within_the_expression) {
    std::vector<Mistake> mistakes = {
        {"1 + »1 / 0", "INVALID_VALUE", "division by zero: 1 / 0", "keep zero out"},
        {"»1 % 0", "INVALID_VALUE", "division by zero", ""},
        {"»sqrt(-1)", "INVALID_VALUE", "sqrt() of -1 gives no finite number", ""},
        {"»log(0)", "INVALID_VALUE", "no finite number", ""},
        {"»1e308 * 10", "INVALID_VALUE", "no finite number", ""},
        {"»(-8) ** 0.5", "INVALID_VALUE", "no finite number", ""},
        {"»1e999", "INVALID_EXPRESSION", "not a finite number", ""},
        {"»inputs.word + 1", "WRONG_TYPE", "'+' cannot take text and a number", "format"},
        {"»inputs.nothing < 1", "WRONG_TYPE", "cannot take nothing", "??"},
        {"1 if »inputs.n else 2", "WRONG_TYPE", "'if' needs true or false", "compare it"},
        {"»mean([])", "INVALID_VALUE", "empty list", "len("},
        {"»stdev([1])", "INVALID_VALUE", "two numbers", ""},
        {"»sum(['a'])", "WRONG_TYPE", "sum() needs a number, not text", ""},
        {"inputs.parts[»3]", "INVALID_VALUE", "a list of 3 has no item 3", "[0]"},
        {"inputs.parts.»mas", "UNKNOWN_NAME", "no field 'mas'", "did you mean 'mass'?"},
        {"»min_by(inputs.parts, 'mas')", "UNKNOWN_NAME", "no field", "did you mean 'mass'?"},
        {"inputs.»wrod", "UNKNOWN_NAME", "there is no input 'wrod'", "did you mean 'word'?"},
        {"»input.n", "UNKNOWN_NAME", "'input' names nothing", "did you mean 'inputs'?"},
        {"»word", "UNKNOWN_NAME", "", "did you mean 'inputs.word'?"},
        {"»max(inputs.n)", "WRONG_TYPE", "needs a list, not a number", "all(x)"},
        {"1 +»\u00A02", "INVALID_EXPRESSION", "", "no-break space"},
        {"»values.v", "UNKNOWN_NAME", "", "only `require`"},
        {"»inputs", "INVALID_EXPRESSION", "not a whole name", "inputs.<name>"},
        {"»sqr(2)", "UNKNOWN_NAME", "no function 'sqr'", "did you mean 'sqrt'?"},
        {"»round()", "INVALID_EXPRESSION", "cannot take 0 arguments", "round(x, digits)"},
        {"»inputs.n == '3'", "WRONG_TYPE", "3 and '3' look equal", "both in quotes or neither"},
        {"»'TRUE' != true", "WRONG_TYPE", "look equal", "in a table are text"},
        {"»inputs.n in ['1', '3.0']", "WRONG_TYPE", "look equal", ""},
        {"»where(inputs.parts, 'mass', '2')", "WRONG_TYPE", "look equal", ""},
        {"inputs.odd.two »words", "INVALID_EXPRESSION", "expected an operator", "unusual name"},
        {"»format('%d', 1)", "INVALID_VALUE", "no field for the values", "{:03d}"},
        {"»format('{} {}', 1)", "INVALID_VALUE", "more than the 1 value", ""},
        {"»format('{:d}', 'a')", "INVALID_VALUE", "cannot show 'a'", ""},
        {"»{a: 1, a: 2}", "DUPLICATE_KEY", "'a' occurs twice", ""},
        {"true »&& true", "INVALID_EXPRESSION", "", "write 'and'"},
        {"inputs.n »= 3", "INVALID_EXPRESSION", "", "'=='"},
        {"2 »^ 3", "INVALID_EXPRESSION", "", "'**'"},
        {"true »? 1 : 2", "INVALID_EXPRESSION", "", "a if condition else b"},
        {"»4.7k", "INVALID_EXPRESSION", "'4.7k' is not a finite number", ""},
        {"»'open", "INVALID_EXPRESSION", "no closing quote", ""},
        {"1 »2", "INVALID_EXPRESSION", "expected an operator", ""},
        {"['é',\n\n          'ü', inputs.»m]", "UNKNOWN_NAME", "no input 'm'", ""},
    };
    for (Mistake& mistake : mistakes) {
        mistake.document = document_with(mistake.document);
    }
    Study().expect_refused(mistakes);
}

BOOST_AUTO_TEST_CASE(the_place_holds_however_the_text_is_quoted) {
    Study study;
    for (const std::string value :
         {"é ${{ »x }}", R"("${{ \"a\" + \"é\" + »x }}")", "'${{ ''a'' + »x }}'",
          "\"${{ 1 +\r\n        »x }}\"", "|\n        a\n        b ${{ »x }}", "${{ (1 + 2 »}}",
          "»${{ 1 +", "a ${{ »null }}"}) {
        BOOST_TEST_CONTEXT(value) {
            study.refusal("nodes:\n  a:\n    route: echo/1\n    with:\n      v: " + value);
        }
    }
    study.refusal(R"({"version": "echo/1", "v": "${{ \"a\" + »x }}"})");
}

BOOST_AUTO_TEST_CASE(random_expressions_follow_the_rules_of_precedence) {
    std::mt19937 random(7);
    Study study;
    for (int round = 0; round < 300; ++round) {
        const Term term = random_term(random, 4);
        study.expect({{document_with(term.text), fmt::format("\na v={}", term.value)}});
    }
}

BOOST_AUTO_TEST_CASE(any_run_of_tokens_gives_a_value_or_a_placed_fault) {
    const std::vector<std::string> tokens = {
        "1",      "0",       "2.5",     "'a'", "null", "true", "inputs.parts",
        "inputs", "nodes.a", ".mass",   "(",   ")",    "[",    "]",
        "{",      "}",       ",",       ":",   "+",    "-",    "/",
        "**",     "??",      "<",       "in",  "not",  "if",   "else",
        "and",    "all(",    "'",       "\\",  "é",    "}}",   "$${{ ",
        "round(", "format(", "min_by(", "ok(", "len("};

    std::mt19937 random(11);
    Study study;
    int values = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string text;
        for (auto count = 1 + random() % 5; count > 0; --count) {
            text += tokens[random() % tokens.size()] + ' ';
        }

        try {
            study.load(document_with(text));
            ++values;
        } catch (const Error& error) {
            BOOST_TEST(error.fault().line >= 13, text << ": " << error.what());
        }
    }
    BOOST_TEST(values > 20);
}

BOOST_AUTO_TEST_SUITE_END()
