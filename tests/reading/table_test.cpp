#include "tenon/sdk/table.hpp"

#include <random>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;
using namespace std::string_literals;

BOOST_AUTO_TEST_SUITE(table_tests)

namespace {

std::string rows_of(std::string_view text, const TableOptions& options = {}) {
    try {
        return compact_json(read_table("t.csv", text, options).rows);
    } catch (const Error& error) {
        return error.what();
    }
}

Fault table_fault(std::string_view text, const TableOptions& options = {}) {
    return fault_of([&] { read_table("t.csv", text, options); });
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_table_as_people_save_it_gives_the_result_of_the_clean_file) {
    const char* const saved[] = {
        "name,load\nbeam,1.5\nrod,2\n",
        "name,load\nbeam,1.5\nrod,2",
        "\xEF\xBB\xBFname,load\r\nbeam,1.5\r\nrod,2\r\n",
        "name,load\rbeam,1.5\rrod,2\r",
        "name,load\r\r\nbeam,1.5\r\r\nrod,2\r\r\n",
        "name;load\nbeam;1,5\nrod;2\n",
        "name;load\nbeam;1.5\nrod;2\n",
        "name\tload\nbeam\t1,5\nrod\t2\n",
        "\"name\";\"load\"\n\"beam\";\"1,5\"\n\"rod\";\"2\"\n",
        " name , load \n beam ,\t1.5\n \"rod\" , 2\xC2\xA0\n",
        "\n\nname,load\n\nbeam,1.5\n  \n,\nrod,2\n\n,,\n",
        "name,load,,\nbeam,1.5,,\nrod,2,,\n",
        ",name,,load\n,beam,,1.5\n,rod,,2\n",
        "\tname\tload\t\n\tbeam\t1.5\t\n\trod\t2\t\n",
        "sep=;\nname;load\nbeam;1,5\nrod;2\n",
        "\"sep=|\"\nname|load\nbeam|1.5\nrod|2\n",
        "Load cases\nname,load\nbeam,1.5\nrod,2\n",
        "Load cases;\nMarch;\n;\nname;load\nbeam;1,5\nrod;2\n",
        "Load cases, March\nname;load\nbeam;1,5\nrod;2\n",
        "Loads; v2\n\nname,load\nbeam,1.5\nrod,2\n",
        "\"Load cases, March\",\nname,load\nbeam,1.5\nrod,2\n",
        "2024\nname,load\nbeam,1.5\nrod,2\n",
        "name,load\nbeam,+15E-1\nrod,2.000\n",
    };
    for (const char* text : saved) {
        BOOST_TEST(rows_of(text) == R"([{"name":"beam","load":1.5},{"name":"rod","load":2}])",
                   text);
    }
}

BOOST_AUTO_TEST_CASE(notes_that_the_delimiter_splits_are_titles_above_a_wider_header) {
    for (const char* title : {"Loads, March\n", "Author,Jo,\nCount,1,\n,,\n"}) {
        BOOST_TEST(rows_of(title + "a,b,c\nx,1,2\n"s) == R"([{"a":"x","b":1,"c":2}])", title);
    }
}

BOOST_AUTO_TEST_CASE(a_column_is_numeric_when_every_filled_cell_is_a_number) {
    const std::pair<const char*, const char*> cases[] = {
        {"a,b\n1,\n,x\n", R"([{"a":1,"b":null},{"a":null,"b":"x"}])"},
        {"a\n1.10\nx\n", R"([{"a":"1.10"},{"a":"x"}])"},
        {"a\n007\n12\n13\n", R"([{"a":"007"},{"a":"12"},{"a":"13"}])"},
        {"a\n0\n-0.5\n1e3\n", R"([{"a":0},{"a":-0.5},{"a":1000}])"},
        {"a,b\nNO,true\nnan,inf\n", R"([{"a":"NO","b":"true"},{"a":"nan","b":"inf"}])"},
        {"a\n9007199254740993\n", R"([{"a":9007199254740993}])"},
        {"a\n123456789012345678901234\n", R"([{"a":"123456789012345678901234"}])"},
        {"a\n602214076000000000000000\n", R"([{"a":6.02214076e+23}])"},
        {"a\n12e999\n", R"([{"a":"12e999"}])"},
        {"a\n1.234\n", R"([{"a":1.234}])"},
        {"a\n1,5\n2\n", R"([{"a":1.5},{"a":2}])"},
        {"a;b\n1.234,56;1.000\n", R"([{"a":1234.56,"b":1000}])"},
        {"a;b\n1,234;0,125\n", R"([{"a":1.234,"b":0.125}])"},
        {"a,b\n\"1,234.5\",\"2,000\"\n", R"([{"a":1234.5,"b":2000}])"},
        {"a;b\n1\u00A0234,5;\u22121'000\n", R"([{"a":1234.5,"b":-1000}])"},
        {"a,b\n\"1,2\",0.5\n", R"([{"a":"1,2","b":0.5}])"},
        {"a;b\n1.2.3;31.01.2024\n", R"([{"a":"1.2.3","b":"31.01.2024"}])"},
        {"a,b\n192.168.100.200,1\n", R"([{"a":"192.168.100.200","b":1}])"},
        {"a\tb\n\t1\n", R"([{"a":null,"b":1}])"},
        {"a,b\n5\" pipe,\" x \"\n", R"([{"a":"5\" pipe","b":"x"}])"},
        {"a,b\nx;y,1\n", R"([{"a":"x;y","b":1}])"},
        {"a\n\"Smith, John\"\n", R"([{"a":"Smith, John"}])"},
        {"a,b\n", "[]"},
    };
    for (const auto& [text, rows] : cases) {
        BOOST_TEST(rows_of(text) == rows);
    }
}

BOOST_AUTO_TEST_CASE(rows_know_their_lines) {
    const Table table = read_table("t.csv", "Title\r\n\r\na,b\r\n\"x\r\n\r\ny\",1\r\n\r\nz,2\r\n");

    BOOST_TEST(table.columns == (std::vector<std::string>{"a", "b"}));
    BOOST_TEST(table.header_line == 3);
    BOOST_TEST(table.lines == (std::vector<int>{4, 8}));
    BOOST_TEST(compact_json(table.rows[0]) == R"({"a":"x\n\ny","b":1})");
}

BOOST_AUTO_TEST_CASE(what_is_ambiguous_names_the_option_that_settles_it) {
    struct Case {
        std::string text;
        int line;
        const char* message;
        const char* option;
        const char* setting;
        const char* rows;
    };

    const Case cases[] = {
        {"a;b\n1,234;2\n", 2, "'1,234' is 1234 with a decimal point and 1.234 with a decimal comma",
         "decimal", R"(",")", R"([{"a":1.234,"b":2}])"},
        {"a;b\n1.234;2\n", 2, "'1.234' is 1.234 with a decimal point and 1234 with a decimal comma",
         "decimal", R"(",")", R"([{"a":1234,"b":2}])"},
        {"a;b\n2.200;4.7e-9\n", 2, "'2.200' is 2.2", "decimal", R"(".")",
         R"([{"a":2.2,"b":4.7e-09}])"},
        {"a,b\n\"1,234\",2\n", 2, "'1,234' is 1234", "decimal", R"(".")", R"([{"a":1234,"b":2}])"},
        {"a,b\n\"1,5\",2\n", 2, "'1,5' is text with a decimal point and 1.5", "decimal", R"(",")",
         R"([{"a":1.5,"b":2}])"},
        {"a;b\n1.10;2\n1.2;2,5\n", 3, "'2,5' has a decimal comma, but '1.10' on line 2 has",
         "decimal", R"(",")", R"([{"a":"1.10","b":2},{"a":"1.2","b":2.5}])"},
        {"w, mm;b\n1,5;2\n", 1, "either commas or semicolons could separate the cells", "delimiter",
         R"(";")", R"([{"w, mm":1.5,"b":2}])"},
        {"a|b\n1|2\n", 1, "either one column, or several with '|'", "delimiter", R"("|")",
         R"([{"a":1,"b":2}])"},
        {"who\nJo\nSmith, John\n", 3, "expected 1 cell, as in the header on line 1, found 2",
         "delimiter", R"("tab")", R"([{"who":"Jo"},{"who":"Smith, John"}])"},
        {"1,2\n3,4\n", 1, "expected the names of the columns, found only numbers", "header_row",
         "1", R"([{"1":3,"2":4}])"},
        {"Loads, March\na,b\n1,2\n", 2, "either line 1 or line 2 could be the header", "header_row",
         "2", R"([{"a":1,"b":2}])"},
        {"Loads\n\na\n1\n", 3, "either line 1 or line 3 could be the header", "header_row", "3",
         R"([{"a":1}])"},
        {"a,b\nmm,N\n1,2\n", 2, "either line 1 or line 2", "header_row", "1",
         R"([{"a":"mm","b":"N"},{"a":"1","b":"2"}])"},
        {"a,b\ncaf\xE9,1\n", 2, "expected UTF-8 text, found the byte 0xE9", "encoding",
         R"("windows-1252")", R"([{"a":"café","b":1}])"},
        {"\xFF\xFE\x61\0\n\0\x31\0"s, 1, "found the byte order mark of UTF-16", "encoding",
         R"("utf-16")", R"([{"a":1}])"},
    };
    for (const Case& each : cases) {
        BOOST_TEST_CONTEXT(each.text) {
            const Fault fault = table_fault(each.text);
            BOOST_TEST(fault.file == "t.csv");
            BOOST_TEST(fault.line == each.line);
            BOOST_TEST(contains(fault.message, each.message));
            BOOST_TEST(contains(fault.hint, fmt::format("`{}`", each.option)));

            const json::object options = {{each.option, parse_json(each.setting)}};
            BOOST_TEST(rows_of(each.text, read_table_options(options)) == each.rows);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_broken_table_is_refused_at_its_line) {
    const std::tuple<const char*, int, const char*> cases[] = {
        {" \n,\n", 1, "expected a table, found an empty file"},
        {"a,b\n1,2\n3\n", 3, "expected 2 cells, as in the header on line 1, found 1"},
        {"a;b\n1;2\n3;4;5\n", 3, "expected 2 cells, as in the header on line 1, found 3"},
        {"a,b\n1,5,2\n", 2, "expected 2 cells, as in the header on line 1, found 3"},
        {"a,b,\n1,2,\nx,y,note\n3,4,\n", 3,
         "expected 2 cells, as in the header on line 1, found 3"},
        {"Title\na,b\n1,2\n3,4,5\n", 4, "expected 2 cells, as in the header on line 2, found 3"},
        {"a,b,a\n1,2,3\n", 1, "columns 1 and 3 are both named 'a'"},
        {",a,b\n0,1,2\n", 1, "column 1 has no name, but holds '0' on line 2"},
        {",a\nx,y\nu,v\n", 1, "column 1 has no name, but holds 'x' on line 2"},
        {"a,b\n1,2\na,b\n3,4\n", 3, "this row repeats the header of line 1"},
        {"a,b\n1,\"x\n2,y\n", 2, "a quote opens a cell and is never closed"},
        {"a;b\n1;\"x\"y\n", 2, "text follows the quote that closes a cell"},
        {"a;b\n1.5;x\n2,5;y\n", 3,
         "'2,5' has a decimal comma, but '1.5' on line 2 has a decimal point"},
    };
    for (const auto& [text, line, message] : cases) {
        const Fault fault = table_fault(text);
        BOOST_TEST(fault.line == line, text);
        BOOST_TEST(fault.message == message);
        BOOST_TEST(!fault.hint.empty());
    }
}

BOOST_AUTO_TEST_CASE(a_fault_points_at_its_cell) {
    const Fault fault = table_fault("name;load\r\nbéam;1,234\r\n");

    BOOST_TEST(fault.code == "AMBIGUOUS_TABLE");
    BOOST_TEST(fault.excerpt == "béam;1,234");
    BOOST_TEST(fault.column == 6);
}

BOOST_AUTO_TEST_CASE(options_are_checked) {
    const json::object bad = {
        {"delimiter", ";;"}, {"decimal", "comma"}, {"header_row", 0}, {"encoding", 8}};
    const std::vector<Fault> faults = faults_of([&] { read_table_options(bad); });

    BOOST_REQUIRE(faults.size() == 4);
    BOOST_TEST(faults[1].pointer == "/decimal");
    BOOST_TEST(faults[1].message == R"('decimal' must be a point or a comma, not "comma")");
    BOOST_TEST(rows_of("a\n", {.encoding = "elvish"}) == "there is no encoding 'elvish'");
    BOOST_TEST(rows_of("\xE9", {.encoding = "ascii"}) ==
               "expected ascii text, found the byte 0xE9");
    BOOST_TEST(rows_of("a\n\nb\n", {.header_row = 2}) ==
               "`header_row` is 2, but that line holds no header");
}

BOOST_AUTO_TEST_CASE(a_table_beyond_the_limits_is_refused) {
    BOOST_TEST(table_fault(std::string(table_size_limit + 1, 'a')).code == "LIMIT_EXCEEDED");

    std::string long_names = std::string(1 << 18, 'a') + '\n';
    for (int row = 0; row < 5000; ++row) {
        long_names += "1\n";
    }
    BOOST_TEST(table_fault(long_names).code == "LIMIT_EXCEEDED");
}

BOOST_AUTO_TEST_CASE(the_limit_on_rows_counts_no_title_and_no_blank_row) {
    const std::string text = "Results\n\na,b\n1,2\n\n3,4\n";
    BOOST_TEST(read_table("t.csv", text, {.most_rows = 2}).rows.size() == 2U);

    const Fault fault = fault_of([&] { read_table("t.csv", text, {.most_rows = 1}); });
    BOOST_TEST(fault.code == "LIMIT_EXCEEDED");
    BOOST_TEST(fault.line == 6);
}

BOOST_AUTO_TEST_CASE(written_cells_are_quoted_and_formulas_are_guarded) {
    const std::pair<const char*, const char*> cases[] = {
        {R"([1e3, -2.5, null, true, "a b"])", "1000,-2.5,,true,a b\n"},
        {R"(["a,b", "say \"x\"", "1\n2", " a", "a;=1"])",
         "\"a,b\",\"say \"\"x\"\"\",\"1\n2\",\" a\",\"a;=1\"\n"},
        {R"(["=1+1", "+1", "-x", "@a", " =1", "\tx"])", "'=1+1,'+1,'-x,'@a,\"' =1\",\"'\tx\"\n"},
        {R"([[1, 2], {"a": 1}])", "\"[1,2]\",\"{\"\"a\"\":1}\"\n"},
        {"[null]", "\"\"\n"},
    };
    for (const auto& [cells, line] : cases) {
        BOOST_TEST(csv_line(parse_json(cells).as_array()) == line);
    }
    BOOST_TEST(csv_text({"=a", "b"}, parse_json(R"([{"b": 1}])").as_array()) == "'=a,b\n,1\n");
}

BOOST_AUTO_TEST_CASE(what_is_written_reads_back_the_same) {
    std::mt19937_64 random(1);
    const char* const pieces[] = {"a", "é", ",", ";", "\"", "\n", " ", "\t", "1", "."};

    for (int trial = 0; trial < 300; ++trial) {
        json::array rows;
        for (int row = 0; row < 3; ++row) {
            std::string text = "x";
            while (random() % 6 != 0) {
                text += pieces[random() % std::size(pieces)];
            }
            const double number =
                std::ldexp(static_cast<double>(random()), static_cast<int>(random() % 200) - 150);
            rows.push_back(json::object{{"text", text + "x"}, {"number", normal_number(-number)}});
        }
        BOOST_TEST(rows_of(csv_text({"text", "number"}, rows)) == compact_json(rows));
    }
}

BOOST_AUTO_TEST_CASE(any_text_gives_a_table_or_a_placed_fault) {
    std::mt19937 random(2);
    const char* const pieces[] = {"a",  "b",  "1",  "234", ",", ",", ";",
                                  "\t", "\"", "\n", "\n",  ".", " "};

    for (int trial = 0; trial < 5000; ++trial) {
        std::string text;
        while (random() % 20 != 0) {
            text += pieces[random() % std::size(pieces)];
        }
        try {
            const Table table = read_table("t.csv", text);
            BOOST_TEST((!table.columns.empty() && table.rows.size() == table.lines.size()), text);
        } catch (const Error& error) {
            BOOST_TEST((error.fault().line > 0 && !error.fault().hint.empty()), text);
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
