#include <random>

#include <fmt/format.h>

#include "tenon/support/checks.hpp"
#include "tenon/workflow/element.hpp"

using namespace tenon;
using namespace tenon::test;
using namespace tenon::workflow;
using namespace std::string_literals;

BOOST_AUTO_TEST_SUITE(document_tests)

namespace {

std::string yaml_as_json(const std::string& text) {
    return compact_json(Document("a.yaml", text).root().to_json());
}

std::vector<Fault> document_faults(const std::string& text, const std::string& name = "a.yaml") {
    return faults_of([&] { Document(name, text); });
}

std::string place_text(Position position) {
    return fmt::format("{}:{}", position.line, position.column);
}

}  // namespace

BOOST_AUTO_TEST_CASE(plain_scalars_follow_the_core_schema_and_lose_no_digit) {
    const std::pair<const char*, const char*> typed[] = {
        {"1e3", "1000"},    {"1.10", "1.1"},
        {"+.5", "0.5"},     {"3.", "3"},
        {"-0", "0"},        {"0x1F", "31"},
        {"0o17", "15"},     {"True", "true"},
        {"FALSE", "false"}, {"~", "null"},
        {"Null", "null"},   {"18446744073709551615", "18446744073709551615"},
        {"1e-999", "0"},    {"1000000000000000000000", "1e+21"},
    };
    for (const auto& [spelling, value] : typed) {
        const Document document("a.yaml", "x: "s + spelling);
        BOOST_TEST(compact_json(document.root().find("x")->scalar) == value);
        BOOST_TEST(document.root().find("x")->spelling == spelling);
    }

    for (const char* text : {"no",
                             "NO",
                             "on",
                             "y",
                             "007",
                             "-007",
                             "00.5",
                             "1_000",
                             "1:30",
                             "0b11",
                             "2024-01-31",
                             "1.2.3",
                             "1e",
                             ".",
                             "0x",
                             "inf",
                             "nan",
                             "tRUE",
                             "1,5",
                             "18446744073709551617",
                             "0x10000000000000000"}) {
        BOOST_TEST(yaml_as_json("x: "s + text) == fmt::format(R"({{"x":"{}"}})", text));
    }
    BOOST_TEST(yaml_as_json("{1.10: '1', true: \"null\", e: }") ==
               R"({"1.10":"1","true":"null","e":null})");
}

BOOST_AUTO_TEST_CASE(the_way_a_file_is_saved_changes_nothing) {
    for (const char* text :
         {"a: |\n  x\n  y\nb: [é, 1]\n",
          "\xEF\xBB\xBF"
          "a: |\r\n  x\r\n  y\r\nb: [é, 1]\r\n",
          "a: |\r  x\r  y\rb: [é, 1]", "a: |\n  x\n  y\nb: [é,\t1]\t# c\n---\n"}) {
        const Document document("a.yaml", text);

        BOOST_TEST(document.text() == text);
        BOOST_TEST(compact_json(document.root().to_json()) == R"({"a":"x\ny\n","b":["é",1]})");
        BOOST_TEST(place_text(document.root().at("/b/1")->position) == "4:8");
        BOOST_TEST(document.placed({}, {.line = 1, .column = 1}).excerpt == "a: |");
        BOOST_TEST(document.placed({}, {.line = 3, .column = 1}).excerpt == "  y");
    }
    BOOST_TEST(yaml_as_json("%YAML 1.2\n---\na: 1\n...\n") == R"({"a":1})");
}

BOOST_AUTO_TEST_CASE(anchors_and_merge_keys_work) {
    const std::pair<const char*, const char*> cases[] = {
        {"[&a {x: 1}, *a, &a 2, *a]", R"([{"x":1},{"x":1},2,2])"},
        {"[&a {x: 1, y: 1}, {w: 0, <<: *a, y: 2}]", R"([{"x":1,"y":1},{"w":0,"x":1,"y":2}])"},
        {"[&a {x: 1}, &b {x: 2, y: 2}, {<<: [*a, *b]}]",
         R"([{"x":1},{"x":2,"y":2},{"x":1,"y":2}])"},
        {"[&a {x: 1}, &b {<<: *a}, {<<: *b}]", R"([{"x":1},{"x":1},{"x":1}])"},
        {"[&a k, {*a : 1}, {'<<': 1}]", R"(["k",{"k":1},{"<<":1}])"},
        {"[&a [&a 1], *a]", "[[1],1]"},
    };
    for (const auto& [text, expected] : cases) {
        BOOST_TEST(yaml_as_json(text) == expected);
    }
}

BOOST_AUTO_TEST_CASE(a_mistake_is_named_with_its_place_and_a_hint) {
    const std::tuple<std::string, const char*, const char*, const char*> cases[] = {
        {"# nothing\n", "1:1", "found an empty file", "was it saved?"},
        {"a: 1\n---\nb: 2\n", "3:1", "found a second one", "remove the ---"},
        {"a: 1\nb: 2\n'a': 3\n", "3:1", "the key 'a' occurs twice", "on line 1 too"},
        {"a: !!str 1\n", "1:4", "takes no YAML tags, found !!str", "remove the tag"},
        {"a: !include [b]\n", "1:4", "takes no YAML tags, found !include", "remove the tag"},
        {"[a]: 1\n", "1:1", "expected text as a key, found a list", "needs quotes"},
        {"a: {{ b }}\n", "1:5", "expected text as a key, found a map", "\"${{ ... }}\""},
        {"a: -.inf\n", "1:4", "expected a finite number, found -.inf", "in quotes"},
        {"a: .NaN\n", "1:4", "expected a finite number, found .NaN", "in quotes"},
        {"a: 12e999\n", "1:4", "expected a finite number, found 12e999", "in quotes"},
        {"a:\n\tb: 1\n", "2:1", "a tab stands where YAML needs spaces", "indent with spaces"},
        {"a: |\n  x\n\ty\n", "3:1", "a tab stands where YAML needs spaces", "indent with spaces"},
        {"a:\n\u00A0\u00A0b: 1\n", "2:1", "a no-break space", "type the spaces"},
        {"a:\u00A01\nb: 2\n", "1:3", "a no-break space", "type the spaces"},
        {"a: {h: ${{ axes.size }}}\n", "1:8", "not in quotes", "as in \"${{ axes.size }}\""},
        {"a: ['${{ b }}', x${{ c }}]\n", "1:18", "not in quotes", "as in \"${{ c }}\""},
        {"x: ${{ a if b else {c: 1} }}\n", "1:4", "not in quotes", "\"${{ a if b else {c: 1} }}\""},
        {"- ${{ {c: 1} }}\n", "1:3", "'${{ {c' ends before its closing }}", "quote the whole"},
        {"x: ${{ 'a #b' }}\n", "1:4", "'${{ 'a' ends before its closing }}", "quote the whole"},
        {"a: echo b: c\n", "1:10", "mapping values are not allowed", "': ' needs quotes"},
        {"a: \"C:\\data\"\n", "1:7", "unknown escape", "use single quotes"},
        {"a: 'b\nc: 1\n", "1:4", "unexpected end of stream", "close the quote"},
        {"a: [1, 2\nc: 1\n", "1:4", "expected ',' or ']'", "close the ["},
        {"a: 1\nb:2\nc: 3\n", "2:1", "could not find expected ':'", "a colon and a space"},
        {"a:\n    b: 1\n  c: 2\n", "3:3", "did not find expected key", "check the indentation"},
        {"a: *.csv\n", "1:4", "while scanning an alias", "starts with * needs quotes"},
        {"a: &base 1\nb: *bsae\n", "2:4", "no anchor &bsae", "did you mean 'base'?"},
        {"a: &b [*b]\n", "1:8", "lies inside its own anchor", "cannot hold itself"},
        {"<<: 1\n", "1:5", "expected a map or a list of maps to merge", "<<: *name"},
        {"a: 1\nb: é\x1B\n", "2:5", "the invisible character U+001B", "\\u001B"},
        {"a: 1 # c\u2028b: 2\n", "1:9", "the invisible character U+2028", "remove it"},
        {"a: 1\nb: caf\xE9\n", "2:7", "expected UTF-8 text, found the byte 0xE9", "save"},
        {"\xFF\xFE\x61\0:\0"s, "1:1", "the byte order mark of UTF-16", "save the file as UTF-8"},
        {"a\0:\0"s, "1:2", "a zero byte, as in UTF-16", "save the file as UTF-8"},
    };
    for (const auto& [text, place, message, hint] : cases) {
        BOOST_TEST_CONTEXT(text) {
            const std::vector<Fault> faults = document_faults(text);
            BOOST_TEST(faults.size() == 1);
            BOOST_TEST(faults[0].file == "a.yaml");
            BOOST_TEST(place_text({faults[0].line, faults[0].column}) == place);
            BOOST_TEST(contains(faults[0].message, message));
            BOOST_TEST(contains(faults[0].hint, hint));
        }
    }
}

BOOST_AUTO_TEST_CASE(expressions_that_yaml_can_hold_need_no_quotes) {
    BOOST_TEST(yaml_as_json("a: ${{ x[0] }}-${{ y }}\nb: $${{\n") ==
               R"({"a":"${{ x[0] }}-${{ y }}","b":"$${{"})");
}

BOOST_AUTO_TEST_CASE(one_pass_reports_every_fault_once_and_in_order) {
    const std::vector<Fault> faults =
        document_faults("a: &a {x: 1, x: 2}\nb: !t 1\nc: *a\nd: .inf");

    BOOST_REQUIRE(faults.size() == 3);
    BOOST_TEST(faults[0].code == "DUPLICATE_KEY");
    BOOST_TEST(faults[1].excerpt == "b: !t 1");
    BOOST_TEST(faults[2].line == 4);
}

BOOST_AUTO_TEST_CASE(what_exceeds_a_limit_is_refused_without_being_built) {
    std::string bomb = "a0: &a0 [x, x]\n";
    std::string deep_aliases = "a0: &a0 []\n";
    for (int level = 1; level < 300; ++level) {
        bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
        deep_aliases += fmt::format("a{0}: &a{0} [*a{1}]\n", level, level - 1);
    }

    const std::pair<std::string, const char*> cases[] = {
        {bomb, "with its aliases expanded, the document is larger than 64 MiB"},
        {deep_aliases, "the document nests more than 256 levels deep"},
        {std::string(1'000'000, '['), "the document nests more than 256 levels deep"},
        {std::string(document_size_limit + 1, ' '), "the document is larger than 64 MiB"},
    };
    for (const auto& [text, message] : cases) {
        const Fault fault = document_faults(text).front();
        BOOST_TEST(fault.code == "LIMIT_EXCEEDED");
        BOOST_TEST(fault.message == message);
    }

    const std::string deepest = std::string(256, '[') + std::string(256, ']');
    BOOST_TEST(yaml_as_json(deepest) == deepest);
}

BOOST_AUTO_TEST_CASE(json_keeps_places_and_spellings) {
    const Document document(
        "a.JSON", "\xEF\xBB\xBF{\"é\\\"\": [[], {}, 1.10],\r\n \"b\" : \"\\\\\", \"c\":1e3}");
    const Element& root = document.root();

    BOOST_TEST(compact_json(root.to_json()) == R"({"é\"":[[],{},1.1],"b":"\\","c":1000})");
    BOOST_TEST(place_text(root.at("/é\"/2")->position) == "1:18");
    BOOST_TEST(root.at("/é\"/2")->spelling == "1.10");
    BOOST_TEST(place_text(root.find("b")->key_position) == "2:2");
    BOOST_TEST(root.find("b")->spelling.empty());
    BOOST_TEST(place_text(root.find("c")->position) == "2:18");
}

BOOST_AUTO_TEST_CASE(broken_json_is_placed) {
    const Fault comma = document_faults("{\n  \"a\": 1,\n}", "a.json").front();
    BOOST_TEST(comma.file == "a.json");
    BOOST_TEST(comma.line == 3);
    BOOST_TEST(contains(comma.hint, "none after the last"));

    const Fault twice = document_faults("{\"a\": 1,\n\"a\": 2}", "a.json").front();
    BOOST_TEST(twice.message == "the key 'a' occurs twice");
    BOOST_TEST(twice.excerpt == "\"a\": 2}");
}

BOOST_AUTO_TEST_CASE(pointers_find_elements_in_maps_of_any_size) {
    for (const int size : {3, 1000}) {
        std::string text = "a/~b: [x, {'': y}]\nempty:\n";
        for (int i = 0; i < size; ++i) {
            text += fmt::format("k{0}: {0}\n", i);
        }
        const Document document("a.yaml", text);
        const Element& root = document.root();

        for (int i = 0; i < size; ++i) {
            BOOST_TEST(root.find(fmt::format("k{}", i))->position.line == i + 3);
        }
        BOOST_TEST(root.at("") == &root);
        BOOST_TEST(root.at("/a~1~0b/1/")->is_text());
        BOOST_TEST(root.at("/a~1~0b/2") == nullptr);
        BOOST_TEST(root.at("/k") == nullptr);
        BOOST_TEST(&root.nearest("/a~1~0b/0/z") == root.at("/a~1~0b/0"));
        BOOST_TEST(root.find("empty")->position.line == 2);
    }
}

BOOST_AUTO_TEST_CASE(a_setting_is_yaml_only_if_it_starts_like_a_list_a_map_or_quoted_text) {
    const std::pair<const char*, const char*> cases[] = {
        {"70e9", "70000000000"},     {"007", R"("007")"},
        {"a: b #c", R"("a: b #c")"}, {"- x", R"("- x")"},
        {"[1, no]", R"([1,"no"])"},  {"{a: 1}", R"({"a":1})"},
        {"'1'", R"("1")"},           {"", "null"},
    };
    for (const auto& [text, value] : cases) {
        BOOST_TEST(compact_json(parse_setting(text).to_json()) == value);
    }

    const Fault fault = fault_of([] { parse_setting("[1, 2"); });
    BOOST_TEST(fault.code == "INVALID_YAML");
    BOOST_TEST(fault.line == 0);
}

BOOST_AUTO_TEST_CASE(any_text_gives_a_document_or_a_placed_fault) {
    std::mt19937 random(3);
    const char* const pieces[] = {"a", ": ",  "\n",  "  ",  "- ", "[",  "]", "{",
                                  "}", ", ",  "&x ", "*x ", "<<", "? ", "'", "\"",
                                  "|", "---", "${{", "1",   "\t", "!",  "#"};

    for (int trial = 0; trial < 10000; ++trial) {
        std::string text;
        while (random() % 10 != 0) {
            text += pieces[random() % std::size(pieces)];
        }
        try {
            BOOST_TEST(Document("a.yaml", text).root().position.line > 0, text);
        } catch (const Error& error) {
            BOOST_TEST((error.fault().line > 0 && !error.fault().hint.empty()), text);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
