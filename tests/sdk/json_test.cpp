#include "tenon/sdk/json.hpp"

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(json_tests)

namespace {

std::string canonical(std::string_view text) {
    return canonical_json(parse_json(text, {.exact_integers = true}));
}

}  // namespace

BOOST_AUTO_TEST_CASE(canonical_form_sorts_keys_and_spells_numbers_as_python_does) {
    BOOST_TEST(canonical(R"({"b": 1, "é": 2, "a": [ ]})") == "{\"a\":[],\"b\":1,\"é\":2}\n");
    BOOST_TEST(canonical("[1e2, -0.0, -0, 1e15, 1e16, 0.0001, 0.00001, 1e-400]") ==
               "[100.0,-0.0,0,1000000000000000.0,1e+16,0.0001,1e-05,0.0]\n");
    BOOST_TEST(canonical("-123456789012345678901234567890") == "-123456789012345678901234567890\n");
    BOOST_TEST(canonical(R"("\u0001\n\/\u007f")") == "\"\\u0001\\n/\x7f\"\n");
}

BOOST_AUTO_TEST_CASE(loose_json_is_refused) {
    for (const char* text : {"1e400", "NaN", R"("\ud800")", "[1] x", "[1,]", "", "\"\xFF\""}) {
        BOOST_TEST(fault_of([&] { parse_json(text); }).code == "INVALID_JSON", text);
    }
    BOOST_TEST(fault_of([] { parse_json(std::string(300, '[')); }).code == "LIMIT_EXCEEDED");
}

BOOST_AUTO_TEST_CASE(foreign_text_that_starts_like_a_huge_integer_stays_text) {
    for (const std::string rest : {"", "12", "[1]", "12345678901234567890, 1"}) {
        const json::value text = json::string(huge_integer_mark + rest);
        BOOST_TEST(compact_json(text) == "\"\uFFFD" + rest + '"');
    }
}

BOOST_AUTO_TEST_CASE(a_duplicate_key_is_named_with_its_line_in_maps_of_any_size) {
    for (const int size : {1, 100}) {
        std::string text = "{";
        for (int i = 0; i < size; ++i) {
            text += fmt::format("\"k{}\": {{\"k0\": 0}},\n", i);
        }
        const Fault fault = fault_of([&] { parse_json(text + "\"k0\": 1}"); });

        BOOST_TEST(fault.message == "the key 'k0' occurs twice");
        BOOST_TEST(fault.line == size + 1);
    }
}

BOOST_AUTO_TEST_CASE(equal_numbers_give_equal_text) {
    BOOST_TEST(number_text(*parse_number("1e3")) == "1000");
    BOOST_TEST(number_text(*parse_number("1000.0")) == "1000");
    BOOST_TEST(number_text(*parse_number("-0.0")) == "0");
    BOOST_TEST(number_text(*parse_number("9007199254740993")) == "9007199254740993");
    BOOST_TEST(number_text(-1.5e21) == "-1500000000000000000000");
    BOOST_TEST(number_text(0.1 + 0.2) == "0.30000000000000004");
    BOOST_TEST(!parse_number("inf"));
    BOOST_TEST(!parse_number("1 "));
}

BOOST_AUTO_TEST_SUITE_END()
