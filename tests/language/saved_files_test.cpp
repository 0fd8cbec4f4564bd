#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "tenon/support/checks.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view clean_table = "name,width,load\nTräger,1.5,1200\nrod,0.25,80\n";

std::string study_over(std::string_view options) {
    return fmt::format("version: tenon.command/1\naxes:\n  row: {{table: cases.csv{}}}", options) +
           R"(
env:
  ROW: ${{ axes.row.name }} ${{ axes.row.width * axes.row.load }}
shell: |
  echo "$ROW" \
    > out
outputs: {out: out}
)";
}

std::string replaced(std::string_view text, const std::string& from, const std::string& to) {
    return boost::replace_all_copy(std::string(text), from, to);
}

/// Has run the clean files, so that any equal reading finds both its cases in the cache.
struct CleanRun : Project {
    CleanRun() {
        write("cases.csv", clean_table);
        write("flow.yaml", study_over(""));
        const RunReply first = run_ok();
        const std::string cases = first.cases_with("succeeded");
        BOOST_TEST(first.output(cases.substr(0, cases.find(' ')), "out") == "rod 20\n");
    }

    void expect_same(const std::string& document = "flow.yaml") const {
        const RunReply again = run_ok({}, document);
        BOOST_TEST(again.count("cached") == 2);
        BOOST_TEST(again.count("succeeded") == 0);
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(saved_files_tests)

BOOST_AUTO_TEST_CASE(a_document_from_any_editor_gives_the_same_cases) {
    const CleanRun project;
    const std::string clean = study_over("");
    const std::vector<std::string> documents = {
        std::string(byte_order_mark) + replaced(clean, "\n", "\r\n"),
        "# A note\n\n---\n" + clean + "...\n",
        clean.substr(0, clean.size() - 1),
        replaced(clean, "\n  ", "\n     "),
        replaced(replaced(clean, "env:\n", "env:  # why\n\n"), "/1\n", "/1 \t\n"),
    };
    for (const std::string& document : documents) {
        BOOST_TEST_INFO_SCOPE(document);
        project.write("flow.yaml", document);
        project.expect_same();
    }

    project.write("flow.json", std::string(byte_order_mark) + R"({
	"version": "tenon.command/1", "axes": {"row": {"table": "cases.csv"}},
	"env": {"ROW": "${{ axes.row.name }} ${{ axes.row.width * axes.row.load }}"},
	"shell": "echo \"$ROW\" \\\n  > out\n", "outputs": {"out": "out"}})");
    project.expect_same("flow.json");
}

BOOST_AUTO_TEST_CASE(a_table_from_any_spreadsheet_gives_the_same_cases) {
    const CleanRun project;
    const std::vector<std::string> tables = {
        std::string(byte_order_mark) + "name;width;load\r\nTräger;1,5;1200\r\nrod;0,25;80\r\n",
        "sep=;\nname;width;load\nTräger;1,50;1,2E+03\nrod;0,25;80\n;;\n;;\n",
        "Beams, May 2026\n\nname,width,load\n\nTräger,1.5,1200\n,,\nrod,0.25,80",
        "Beams;;\nname;width;load\nrod;0,25;80\nTräger;1,5;1200\n",
        "load\tname\twidth\n1200\tTräger\t1.5\n80\trod\t.25\n",
        "\"name\", \"width\", \"load\"\n\"Träger\", \"1.5\", 1200 \n rod ,0.25,80.0\n",
    };
    for (const std::string& table : tables) {
        BOOST_TEST_INFO_SCOPE(table);
        project.write("cases.csv", table);
        project.expect_same();
    }
}

BOOST_AUTO_TEST_CASE(a_table_in_doubt_names_its_line_and_the_option_that_settles_it) {
    struct Doubt {
        std::string table;
        int line;
        std::string option;
        std::string value;
    };

    const std::vector<Doubt> doubts = {
        {"name;width;load\nTr\xE4ger;1,5;1200\nrod;0,25;80\n", 2, "encoding", "windows-1252"},
        {"name,width,load\nTräger,\"1,5\",1200\nrod,\"0,25\",80\n", 2, "decimal", "','"},
        {"made,by,hand\nname,width,load\nTräger,1.5,1200\nrod,0.25,80\n", 2, "header_row", "2"},
    };

    const CleanRun project;
    for (const Doubt& doubt : doubts) {
        BOOST_TEST_INFO_SCOPE(doubt.table);
        project.write("cases.csv", doubt.table);
        project.write("flow.yaml", study_over(""));

        const RunReply refused = project.run();
        BOOST_TEST(refused.status == 2);
        BOOST_TEST(refused.fault().file == "cases.csv");
        BOOST_TEST(refused.fault().line == doubt.line);
        BOOST_TEST(contains(refused.fault().hint, doubt.option));

        project.write("flow.yaml", study_over(fmt::format(", {}: {}", doubt.option, doubt.value)));
        project.expect_same();
    }
}

BOOST_AUTO_TEST_SUITE_END()
