#include <bit>
#include <cmath>
#include <random>
#include <set>

#include <boost/locale/utf.hpp>
#include <fmt/format.h>

#include "tenon/sdk/json.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/process.hpp"
#include "tenon/support/scratch.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(canonical_tests)

namespace {

/// Reads a document from each line, and prints its canonical form or "refused".
constexpr const char* python_canonical = R"(
import json, sys
sys.set_int_max_str_digits(0)

def without_duplicates(pairs):
    if len(dict(pairs)) != len(pairs):
        raise ValueError
    return dict(pairs)

for line in open(sys.argv[1], 'rb'):
    try:
        value = json.loads(line.decode('utf-8-sig'), object_pairs_hook=without_duplicates)
        text = json.dumps(value, sort_keys=True, separators=(',', ':'), ensure_ascii=False,
                          allow_nan=False).encode()
    except ValueError:
        text = b'refused'
    sys.stdout.buffer.write(text + b'\n')
)";

std::string canonical_or_refused(std::string_view document) {
    try {
        return canonical_json(parse_json(document, {.exact_integers = true}));
    } catch (const Error&) {
        return "refused\n";
    }
}

/// Returns how many of the documents both refuse.
std::size_t require_same_as_python(const std::vector<std::string>& documents) {
    const Scratch scratch;
    const Path file = scratch.write("documents", fmt::format("{}\n", fmt::join(documents, "\n")));
    const Finished python =
        run_program({.argv = {system_python, "-c", python_canonical, file.string()}});
    BOOST_TEST_REQUIRE(python.status == 0, python.err);

    const std::vector<std::string_view> expected = split_lines(python.out);
    BOOST_TEST_REQUIRE(expected.size() == documents.size());

    for (std::size_t i = 0; i < documents.size(); ++i) {
        const std::string ours = canonical_or_refused(documents[i]);
        if (ours != fmt::format("{}\n", expected[i])) {
            BOOST_FAIL(shortened(documents[i], 500) << "\n gives  " << shortened(ours, 500)
                                                    << " Python " << shortened(expected[i], 500));
        }
    }
    return static_cast<std::size_t>(std::ranges::count(expected, "refused"));
}

/// Valid JSON on one line, spelt in many ways. It does not use the writer under test.
class RandomJson {
public:
    explicit RandomJson(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t limit) { return random_() % limit; }

    std::string value(int depth) {
        const std::string_view space = std::string_view(" \t\r ").substr(0, below(8) == 0 ? 4 : 0);
        return fmt::format("{}{}{}", space, bare_value(depth), space);
    }

private:
    std::string bare_value(int depth) {
        switch (below(depth > 0 ? 9 : 5)) {
            case 0:
                return std::array{"null", "true", "false", "-0", "-0.0", "0e0"}[below(6)];
            case 1:
                return integer();
            case 2:
                return any_double();
            case 3:
                return decimal();
            case 4:
                return text().spelt;
            case 5:
            case 6:
                return list(depth);
            default:
                return map(depth);
        }
    }

    std::string digits(std::size_t count) {
        std::string result;
        std::generate_n(std::back_inserter(result), count, [&] { return "0123456789"[below(10)]; });
        return result;
    }

    std::string integer() {
        const char* sign = below(2) == 0 ? "-" : "";
        const std::size_t first = 1 + below(9);
        return fmt::format("{}{}{}", sign, first, digits(below(below(4) == 0 ? 80 : 21)));
    }

    std::string any_double() {
        const auto number = std::bit_cast<double>(random_());
        return std::isfinite(number) ? fmt::format("{:.{}e}", number, 16 + below(4)) : "5e-324";
    }

    /// Mostly of a size near which the form turns to an exponent.
    std::string decimal() {
        std::string result = below(3) == 0 ? "0" : integer();
        if (below(4) != 0) {
            result += '.' + digits(1 + below(25));
        }
        if (below(3) != 0) {
            result += std::array{"e", "E", "e+", "e-", "E-0"}[below(5)];
            result += std::to_string(below(below(8) == 0 ? 220 : 25));
        }
        return result;
    }

    char32_t code_point() {
        const std::size_t limit = std::array{0x80, 0x80, 0x800, 0x10000, 0x110000}[below(5)];
        const auto point = static_cast<char32_t>(below(limit));
        return boost::locale::utf::is_valid_codepoint(point) ? point : U'/';
    }

    std::string escaped(char32_t point) {
        constexpr std::u32string_view named = U"\"\\/\b\f\n\r\t";
        if (named.find(point) != named.npos && below(2) == 0) {
            return {'\\', "\"\\/bfnrt"[named.find(point)]};
        }
        if (point < 0x10000) {
            return fmt::format("\\u{:04X}", static_cast<unsigned>(point));
        }
        const unsigned offset = point - 0x10000;
        return fmt::format("\\u{:x}\\u{:x}", 0xD800 + (offset >> 10), 0xDC00 + (offset & 0x3FF));
    }

    struct Text {
        std::u32string points;
        std::string spelt;
    };

    Text text() {
        Text result{.spelt = "\""};
        for (std::size_t left = below(below(10) == 0 ? 40 : 5); left > 0; --left) {
            const char32_t point = code_point();
            result.points += point;
            if (point < 0x20 || point == '"' || point == '\\' || below(4) == 0) {
                result.spelt += escaped(point);
            } else {
                boost::locale::utf::utf_traits<char>::encode(point,
                                                             std::back_inserter(result.spelt));
            }
        }
        result.spelt += '"';
        return result;
    }

    std::string list(int depth) {
        std::vector<std::string> items(below(5));
        std::ranges::generate(items, [&] { return value(depth - 1); });
        return fmt::format("[{}]", fmt::join(items, ","));
    }

    std::string map(int depth) {
        std::set<std::u32string> keys;
        std::vector<std::string> members;
        for (std::size_t left = below(below(50) == 0 ? 40 : 5); left > 0; --left) {
            const Text key = text();
            if (keys.insert(key.points).second) {
                members.push_back(key.spelt + ':' + value(depth - 1));
            }
        }
        return fmt::format("{{{}}}", fmt::join(members, ","));
    }

    std::mt19937_64 random_;
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_hundred_thousand_random_documents_give_the_bytes_that_python_gives) {
    RandomJson random(1);
    std::vector<std::string> documents(100'000);
    std::ranges::generate(documents, [&] { return random.value(2); });

    BOOST_TEST(require_same_as_python(documents) == 0U);
}

BOOST_AUTO_TEST_CASE(damaged_documents_are_refused_exactly_when_python_refuses_them) {
    constexpr std::string_view stray = "\"\\,:[]{}-+.eE019 ud\x01\x80\xC0\xED\xF4\xFD";

    RandomJson random(2);
    std::vector<std::string> documents(30'000);
    for (std::string& document : documents) {
        document = random.value(2);
        const std::size_t place = random.below(document.size());
        const std::size_t removed = random.below(2);
        const std::size_t added = random.below(2);
        document.replace(place, removed, added, stray[random.below(stray.size())]);
    }

    BOOST_TEST(require_same_as_python(documents) > 5'000U);
}

BOOST_AUTO_TEST_CASE(every_power_of_two_and_of_ten_is_spelt_as_python_spells_it) {
    std::vector<std::string> documents;
    const auto add_with_neighbours = [&](double number) {
        documents.push_back(fmt::format("[{:.20e},{:.20e},{:.20e}]", std::nextafter(number, 0.0),
                                        number, std::nextafter(number, HUGE_VAL)));
    };
    for (int exponent = -1074; exponent <= 1023; ++exponent) {
        add_with_neighbours(std::ldexp(1.0, exponent));
    }
    for (int exponent = -323; exponent <= 308; ++exponent) {
        add_with_neighbours(std::strtod(fmt::format("1e{}", exponent).c_str(), nullptr));
    }

    BOOST_TEST(require_same_as_python(documents) == 0U);
}

BOOST_AUTO_TEST_CASE(extreme_numbers_are_read_as_python_reads_them) {
    const std::string zeros(20'000, '0');
    const std::vector<std::string> numbers = {"9223372036854775807",
                                              "9223372036854775808",
                                              "-9223372036854775808",
                                              "-9223372036854775809",
                                              "18446744073709551615",
                                              "18446744073709551616",
                                              "1.7976931348623158e308",
                                              "2.4703282292062327e-324",
                                              "2.4703282292062328e-324",
                                              "0e9999999999",
                                              "-0.0E+99999999999999999999999",
                                              "1e-9999999999",
                                              "-1e-2147483648",
                                              "0.001e-2147483647",
                                              "1e" + zeros + "2",
                                              "1e-1" + zeros,
                                              "1" + zeros,
                                              "-1" + zeros,
                                              "1" + zeros + "e-20000",
                                              "0." + zeros + "1e20001",
                                              "0." + zeros + "1",
                                              "9007199254740993." + zeros,
                                              "9007199254740993." + zeros + "1"};

    std::vector<std::string> documents = numbers;
    for (const std::string& number : numbers) {
        // The parser takes another way when much text follows.
        documents.push_back(
            fmt::format(R"([{0},"\"1e-9999999999 stays as it is",{0},true])", number));
    }
    BOOST_TEST(require_same_as_python(documents) == 0U);
}

BOOST_AUTO_TEST_CASE(what_has_no_canonical_form_is_refused) {
    const std::vector<std::string> documents = {"1e400",
                                                "-1e9999999999",
                                                "1.7976931348623159e308",
                                                "1" + std::string(400, '0') + ".0",
                                                "NaN",
                                                "-Infinity",
                                                R"("\ud800")",
                                                R"("\udc00\ud800")",
                                                R"({"\ud800a":1})",
                                                "\"\xED\xA0\x80\"",
                                                R"({"a":1,"\u0061":1})",
                                                "[0e9999999999,01]",
                                                "[0e9999999999,1e"};

    BOOST_TEST(require_same_as_python(documents) == documents.size());
}

BOOST_AUTO_TEST_CASE(a_leading_byte_order_mark_is_accepted) {
    BOOST_TEST(canonical_or_refused("\xEF\xBB\xBF{ }") == "{}\n");
}

BOOST_AUTO_TEST_SUITE_END()
