#include "row_step.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(table_route_tests)

BOOST_AUTO_TEST_CASE(rows_become_csv_and_each_column_a_list) {
    const RowStep step("table",
                       R"({"rows": [{"b": 1e3, "a": "x,y"}, {"a": "=1+1", "c": [true]}]})");

    BOOST_TEST(step.execute() == "b,a,c\n1000,\"x,y\",\n,'=1+1,[true]\n");
    const Verdict verdict = step.check();
    BOOST_TEST(verdict.checks.at(0).passed);
    BOOST_TEST(compact_json(verdict.values) ==
               R"({"b":[1000,null],"a":["x,y","=1+1"],"c":[null,[true]]})");
    BOOST_TEST(step.inspect().found.value_names.value() ==
               std::vector<std::string>({"b", "a", "c"}));
}

BOOST_AUTO_TEST_CASE(a_file_is_cleaned_and_ordered_even_if_it_has_the_name_of_the_output) {
    const RowStep step(
        "table", R"({"rows": "table.csv", "columns": ["mass", "name"], "encoding": "latin1"})",
        "name;size;mass\r\nb\xE9ton;1;2,5\r\n\r\nacier;2;\r\n");

    BOOST_TEST(step.execute() == "mass,name\n2.5,béton\n,acier\n");
    BOOST_TEST(compact_json(step.check().values) ==
               R"({"mass":[2.5,null],"name":["béton","acier"]})");
}

BOOST_AUTO_TEST_CASE(signed_numbers_are_read_and_written_as_numbers) {
    const auto table_of = [](const char* csv) {
        return RowStep("table", R"({"rows": "a.csv"})", csv);
    };

    BOOST_TEST(table_of("a;b\n+1.234,5;1\n+2,5;2\n").execute() == "a,b\n1234.5,1\n2.5,2\n");
    BOOST_TEST(table_of("a\n-1.5\nn/a\n-1-1\n").execute() == "a\n-1.5\nn/a\n'-1-1\n");
    BOOST_TEST(contains(table_of("a\tb\n+1,234\t1\n").refusal(), "is 1234 with a decimal point"));
}

BOOST_AUTO_TEST_CASE(no_rows_give_the_header_and_empty_lists) {
    const RowStep step("table", R"({"rows": [], "columns": ["a"]})");

    BOOST_TEST(step.refusal() == "");
    BOOST_TEST(step.execute() == "a\n");
    BOOST_TEST(compact_json(step.check().values) == R"({"a":[]})");
    BOOST_TEST(!RowStep("table", R"({"rows": []})").inspect().found.value_names);
}

BOOST_AUTO_TEST_CASE(bad_rows_and_columns_are_refused_before_the_run) {
    const std::array<const char*, 3> cases[] = {
        {R"({"rows": [{"load": 1}], "columns": ["laod"]})", "",
         "/columns/0: the rows have no column 'laod' (did you mean 'load'?)"},
        {R"({"rows": "a.csv", "columns": ["a", "mass"]})", "a,b\n1,2\n",
         "/columns/1: a.csv has no column 'mass' (the columns are a, b)"},
        {R"({"rows": [{"a": 1}, 2]})", "",
         "/rows/1: item 2 of 'rows' must be a map, not a number (2)"},
        {R"({"rows": [{"a": 1}], "delimiter": ";"})", "",
         "/delimiter: 'delimiter' is for a CSV file, and 'rows' is a list (remove it)"},
        {R"({"rows": "a.csv", "delimiter": "ab"})", "a\n1\n", "/delimiter: "},
        {"{}", "", "missing key 'rows' (A list of maps, one for each row, or a CSV file.)"},
    };
    for (const auto& [fields, csv, expected] : cases) {
        BOOST_TEST(contains(RowStep("table", fields, csv).refusal(), expected));
    }
}

BOOST_AUTO_TEST_CASE(a_changed_output_fails_the_check) {
    const RowStep step("table", R"({"rows": [{"a": 1}, {"a": 2}]})");
    step.execute();
    step.scratch().write(step.output(), "a\n1\n3\n");

    const Check check = step.check().checks.at(0);
    BOOST_TEST(!check.passed);
    BOOST_TEST(check.message == "line 3 of table.csv is not what the rows give");
}

BOOST_AUTO_TEST_CASE(a_hook_that_asks_for_an_absent_field_is_told_which_are_absent) {
    const RowStep without_rows("table", R"({"columns": ["a"], "files": {}, "decimal": "."})");
    const Fault fault = without_rows.inspect().faults.at(0);

    BOOST_TEST(contains(fault.message, "the hook 'sources' of "));
    BOOST_TEST(contains(fault.hint,
                        "lacks 'rows', 'delimiter', 'header_row', 'encoding' and has "
                        "only 'columns', 'files', 'decimal', 'version'"));
}

BOOST_AUTO_TEST_SUITE_END()
