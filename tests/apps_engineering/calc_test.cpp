#include <cmath>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/archive.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(calc_tests)

namespace {

/// A flat workbook. The cell style "day" shows a date.
std::string workbook(std::string_view content) {
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="{0}office:1.0" xmlns:table="{0}table:1.0" xmlns:of="{0}of:1.2"
    xmlns:style="{0}style:1.0" xmlns:number="{0}datastyle:1.0"
    xmlns:xlink="http://www.w3.org/1999/xlink"
    office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
  <office:automatic-styles>
    <number:date-style style:name="date"><number:year/><number:month/></number:date-style>
    <style:style style:name="day" style:family="table-cell" style:data-style-name="date"/>
  </office:automatic-styles>
  <office:body><office:spreadsheet>{1}</office:spreadsheet></office:body>
</office:document>)",
                       "urn:oasis:names:tc:opendocument:xmlns:", content);
}

/// With one row.
std::string sheet(std::string_view name, std::string_view cells, std::string_view attributes = "") {
    return fmt::format(
        R"(<table:table table:name="{}" {}><table:table-row>{}</table:table-row></table:table>)",
        name, attributes, cells);
}

std::string number(double value) {
    return fmt::format(R"(<table:table-cell office:value-type="float" office:value="{}"/>)", value);
}

/// With a saved result that is wrong.
std::string formula(std::string_view text) {
    return fmt::format(
        R"(<table:table-cell table:formula="of:={}" office:value-type="float" office:value="-1"/>)",
        text);
}

/// Doubles the first cell of another workbook, which held 1 when it was last seen.
std::string linking_workbook(std::string_view target) {
    const std::string last_seen = fmt::format(
        R"(<table:table table:name="'file:///gone/rates.fods'#Rates" table:print="false">
  <table:table-source xlink:href="{}" table:table-name="Rates" table:mode="copy-results-only"
      table:filter-name="OpenDocument Spreadsheet Flat XML"/>
  <table:table-row>{}</table:table-row></table:table>)",
        target, number(1));
    return workbook(sheet("Main", formula("2*['file:///gone/rates.fods'#$Rates.A1]")) + last_seen);
}

struct Calc : AdaptorProject {
    Calc() : AdaptorProject("calc") {}
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_example_gives_the_annuity_for_two_cases_at_once, Calc) {
    put_broken_python_first();
    const RunReply run = run_example();

    BOOST_TEST(rows_of(run).size() == 2);
    for (const json::value& row : rows_of(run)) {
        const double monthly = row.at("rate").to_number<double>() / 12;
        const double payment = 200000 * monthly / (1 - std::pow(1 + monthly, -300));
        BOOST_TEST(is_close(row.at("calc.payment"), payment));
    }
    check_second_run_executes_nothing("example.yaml");

    write("flow.yaml", read("example.yaml"));
    check_missing_application("libreoffice-calc-nogui");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(a_blank_workbook_takes_values_tables_and_pictures, Calc) {
    write("loads.csv", "case;load\nsnow;1,5\nwind;2,5\n");
    write("dot.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">
<rect width="20" height="10"/></svg>)");
    describe(R"yaml(
cells:
  Notes.A1: ["=1+1", "'x", "007", "a\nb $(é)", "2024-01-31", true, null, 0.30000000000000004]
  Notes.B1: 1
formulas: {Notes.B2: "=B1^2", "'My loads'!C2:C3": "=B2*2"}
tables:
  "'My loads'!A1": {rows: loads.csv}
  Notes.D1: {rows: [{a: 1, b: "=A1"}, {a: 2}], columns: [b, a], header: false}
images: {Notes.G1: {file: dot.svg, width: 50}}
goal_seek: {formula: Notes.B2, target: 2, change: Notes.B1}
read: {texts: "Notes.A1:A8", root: B1, block: "Notes.D1:E2"}
csv: {loads: My loads}
formats: [ods, xlsx, pdf])yaml");
    const RunReply run = run_ok();

    const json::object values = values_of(run, "calc");
    BOOST_TEST(
        compact_json(values.at("texts")) ==
        R"json(["=1+1","'x","007","a\nb $(é)","2024-01-31",true,null,0.30000000000000004])json");
    BOOST_TEST(compact_json(values.at("block")) == R"([["=A1",1],[null,2]])");
    BOOST_TEST(is_close(values.at("root"), std::sqrt(2.0), 1e-6));
    BOOST_TEST(run.output("calc", "loads.csv") == "case,load,\nsnow,1.5,3\nwind,2.5,5\n");

    const std::string saved = run.output("calc", "recalculated.ods");
    BOOST_TEST(contains(read_zip_member(saved, "content.xml").value_or(""), "Pictures/"));

    check_same_outputs(run, run_ok({"--cache", "off"}));
    for (const char* output : {"ods", "xlsx", "pdf", "loads"}) {
        check_damage_fails(run, "calc", output);
    }
    check_damage_fails(run, "calc", "loads", [](const std::string&) { return "case,load,\n"; });

    write("saved.xlsx", run.output("calc", "recalculated.xlsx"));
    check_refused({{"workbook: saved.xlsx\ncells: {Note.A1: 1}", {}, "did you mean 'Notes'?"}});

    describe("workbook: saved.xlsx\ncells: {My loads.B2: 4}\nread: {twice: My loads.C2}");
    BOOST_TEST(values_of(run_ok(), "calc").at("twice") == 8);
}

BOOST_FIXTURE_TEST_CASE(saved_results_are_recalculated_and_dates_are_dates, Calc) {
    write("book.fods", workbook(sheet("Main", number(3) + formula("[.A1]*2") + formula("NA()") +
                                                  R"(<table:table-cell table:style-name="day"/>)" +
                                                  formula("DAY([.D1]+1)"))));
    describe(R"(workbook: book.fods
cells: {D1: "2024-02-28"}
read: {twice: B1, dates: "D1:E1"}
tolerate: ["#N/A"])");

    BOOST_TEST(compact_json(values_of(run_ok(), "calc")) ==
               R"({"twice":6,"dates":["2024-02-28",29]})");
}

BOOST_FIXTURE_TEST_CASE(a_linked_workbook_is_read_again_and_its_edit_reruns, Calc) {
    write("book.fods", linking_workbook("../my%20data/rates.fods"));
    describe("workbook: book.fods\nread: {twice: A1}\nformats: []");

    for (const int rate : {5, 7}) {
        write("my data/rates.fods", workbook(sheet("Rates", number(rate))));
        BOOST_TEST(values_of(run_ok(), "calc").at("twice") == 2 * rate);
    }

    describe("workbook: book.fods\nread: {twice: A1}\nformats: []\nlinks: keep");
    BOOST_TEST(values_of(run_ok(), "calc").at("twice") == 2);
}

BOOST_FIXTURE_TEST_CASE(what_the_workbook_lacks_is_refused_before_the_run, Calc) {
    const std::string names = R"(<table:named-expressions><table:named-range table:name="tax_1"
        table:cell-range-address="$Main.$A$1"/></table:named-expressions>)";
    const std::string book = workbook(sheet("Main", number(1)) + names);
    write("book.fods", book);

    write("META-INF/manifest.xml", "<manifest:encryption-data/>");
    shell(fmt::format("{} -m zipfile -c locked.ods META-INF", system_python));

    check_refused({
        {"workbook: locked.ods",
         {},
         "locked.ods cannot be read as a workbook: it needs a password"},
        {"workbook: book.fods\ncells: {tax1: 1}", {}, "did you mean 'tax_1'?"},
        {"workbook: book.fods\ncells: {Main: 1}", {}, "has no name 'Main'"},
        {"workbook: book.fods\nread: {x: Mian.A1}", {}, "has no sheet 'Mian'"},
        {"workbook: cut.fods", {{"cut.fods", first_half(book)}}, "cannot be read as a workbook"},
        {"workbook: cut.xlsx", {{"cut.xlsx", "PK\3\4"}}, "cannot be read as a workbook"},
        {"workbook: empty.ods", {{"empty.ods", ""}}, "it is empty"},
        {"workbook: l.fods",
         {{"l.fods", linking_workbook("../rates.fods")}},
         "rates.fods, which does not"},
        {"workbook: l.fods", {{"l.fods", linking_workbook("rates.fods")}}, "/gone/rates.fods"},
        {"workbook: l.fods", {{"l.fods", linking_workbook("../../r.fods")}}, "outside its folder"},
        {"tables: {A1: {rows: [{load: 1}], columns: [lod]}}", {}, "did you mean 'load'?"},
        {"sheets: [a/b]", {}, "cannot be the name of a sheet"},
        {"csv: {ods: Sheet1}", {}, "has an output 'ods' already"},
    });
}

BOOST_FIXTURE_TEST_CASE(what_calc_lets_pass_fails_the_step, Calc) {
    write("book.fods", workbook(sheet("Main", number(1) + formula("1/[.A1]")) +
                                sheet("Locked", number(1), R"(table:protected="true")")));

    check_failed({
        {"workbook: book.fods\ncells: {A1: 0}", {}, "Main.B1 is #DIV/0!: =1/A1"},
        {"workbook: book.fods\ncells: {Locked.A1: 2}", {}, "Locked.A1 cannot be changed"},
        {"workbook: text.xlsx", {{"text.xlsx", "no workbook\n"}}, "cannot open text.xlsx"},
        {"workbook: l.fods",
         {{"l.fods", linking_workbook("../r.ods")}, {"r.ods", "PK\3\4"}},
         "Main.A1 is "},
        {"cells: {'A1:A2': [1, 2, 3]}", {}, "do not fit into Sheet1.A1:A2"},
        {"cells: {A1: 1}\nformulas: {A2: '=A1^2'}\n"
         "goal_seek: {formula: A2, target: -1, change: A1}",
         {},
         "goal seek found no number"},
    });
}

BOOST_AUTO_TEST_SUITE_END()
