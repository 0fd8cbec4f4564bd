#include <random>

#include <fmt/format.h>

#include "row_step.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/process.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(plot_route_tests)

namespace {

/// Prints each text, and the outline of each path, as an XML parser reads them.
constexpr const char* svg_reader = R"(
import json, re, sys, xml.etree.ElementTree as tree
root = tree.parse(sys.argv[1]).getroot()
json.dump({
    "texts": "|" + "|".join(text.text for text in root.findall("{*}text")) + "|",
    "paths": [{**path.attrib, "pieces": [[float(n) for n in re.findall(r"-?[\d.]+", piece)]
                                         for piece in path.get("d").split("M")[1:]]}
              for path in root.findall("{*}path")]}, sys.stdout)
)";

constexpr const char* first_colour = "#0072b2";

using Pieces = std::vector<std::vector<double>>;

struct Drawing {
    explicit Drawing(const RowStep& step) {
        step.execute();
        const Finished reader =
            run_program({{system_python, "-c", svg_reader, step.output().string()}});
        BOOST_TEST_REQUIRE(reader.status == 0, reader.err);
        parsed = reader.json();
        texts = parsed.at("texts").as_string();
    }

    /// The numbers of each piece of the paths that have this attribute.
    Pieces pieces(std::string_view attribute, const char* wanted) const {
        Pieces found;
        for (const json::value& path : parsed.at("paths").as_array()) {
            const json::value* value = path.as_object().if_contains(attribute);
            if (value != nullptr && *value == wanted) {
                std::ranges::copy(from_json<Pieces>(path.at("pieces")), std::back_inserter(found));
            }
        }
        return found;
    }

    json::value parsed;
    std::string texts;
};

RowStep plot_of(std::string_view fields, std::string_view csv) {
    return {"plot", fmt::format(R"({{"rows": "a.csv", {}}})", fields), csv};
}

/// Each as a multiple of the first.
std::vector<long> bar_heights(const Drawing& drawing) {
    const Pieces bars = drawing.pieces("fill", first_colour);
    std::vector<long> heights;
    for (const std::vector<double>& box : bars) {
        heights.push_back(std::lround((box.at(3) - box.at(1)) / (bars[0][3] - bars[0][1])));
    }
    return heights;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_line_joins_its_points_in_order_of_x_at_their_true_places,
                     *boost::unit_test::tolerance(0.001)) {
    const Drawing drawing(plot_of(R"("x": "f", "y": "v", "x_scale": "log", "limits": [{"y": 2}])",
                                  "f,v\n1000,5\n1,1\n10,2\n"));

    const std::vector<double> line = drawing.pieces("stroke", first_colour).at(0);
    BOOST_TEST_REQUIRE(line.size() == 6);
    BOOST_TEST((line[2] - line[0]) / (line[4] - line[0]) == 1.0 / 3);
    BOOST_TEST((line[3] - line[1]) / (line[5] - line[1]) == 1.0 / 4);
    BOOST_TEST(line[5] < line[1]);
    BOOST_TEST(drawing.pieces("stroke-dasharray", "6 4").at(0).at(1) == line[3]);
    BOOST_TEST(drawing.texts == "|1|10|100|1000|f|1|2|3|4|5|v|");

    const Drawing unsorted(plot_of(R"("x": "f", "y": "v", "sort": false)", "f,v\n2,1\n1,2\n"));
    const std::vector<double> backwards = unsorted.pieces("stroke", first_colour).at(0);
    BOOST_TEST(backwards.at(2) < backwards.at(0));
}

BOOST_AUTO_TEST_CASE(an_empty_cell_breaks_a_line_and_is_counted) {
    const char* csv = "x,y\n1,1\n2,2\n3,\n4,1\n5,2\n,9\n";
    const RowStep step = plot_of(R"("x": "x", "y": "y")", csv);
    const Drawing line(step);

    BOOST_TEST(line.pieces("stroke", first_colour).size() == 2);
    BOOST_TEST(line.pieces("fill", first_colour).size() == 4);
    BOOST_TEST(compact_json(step.check().values) == R"({"points":4,"left_out":2})");

    const Drawing scatter(plot_of(R"("kind": "scatter", "x": "x", "y": "y")", csv));
    BOOST_TEST(scatter.pieces("fill", first_colour).size() == 4);
}

BOOST_AUTO_TEST_CASE(a_histogram_counts_a_value_on_an_edge_in_the_bin_above) {
    const std::tuple<const char*, const char*, std::vector<long>> cases[] = {
        {R"(, "bins": 3)", "v\n0.1\n0.2\n0.2\n0.3\n0.3\n0.4\n", {1, 2, 3}},
        {R"(, "bins": 2, "x_scale": "log")", "v\n1\n10\n11\n100\n", {1, 3}},
        {"", "v\n1\n2\n2\n4\n4\n4\n", {1, 2, 3}},
        {"", "v\nfailed\nok\nok\n", {1, 2}},
        {"", "v\n7\n7\n", {1}},
    };
    for (const auto& [fields, csv, heights] : cases) {
        const Drawing drawing(
            plot_of(fmt::format(R"("kind": "histogram", "x": "v"{})", fields), csv));
        BOOST_TEST(bar_heights(drawing) == heights, boost::test_tools::per_element());
    }
}

BOOST_AUTO_TEST_CASE(a_heat_map_colours_its_cells_from_dark_to_light) {
    const Drawing drawing(plot_of(R"("kind": "heatmap", "x": "r", "y": "c", "value": "f")",
                                  "r,c,f\n20,1e-8,10\n3,1e-8,15\n3,2e-7,50\n20,2e-7,\n"));

    const std::vector<double> lowest = drawing.pieces("fill", "#440154").at(0);
    const std::vector<double> highest = drawing.pieces("fill", "#fde725").at(0);
    BOOST_TEST(highest[0] < lowest[0]);
    BOOST_TEST(highest[1] < lowest[1]);
    BOOST_TEST(contains(drawing.texts, "|10|15|50|3|20|r|1×10⁻⁸|2×10⁻⁷|c|"));
    BOOST_TEST(drawing.texts.ends_with("|50|f|"));
}

BOOST_AUTO_TEST_CASE(labels_name_the_series_and_keep_the_magnitude) {
    const std::array<const char*, 3> cases[] = {
        {R"("y": "y", "series": "k")", "x,y,k\n1,1,10\n1,2,9\n", "|k|9|10|"},
        {R"("y": ["y", "z"], "series": "k")", "x,y,z,k\n1,1,1,b\n1,2,2,a\n",
         "|y, b|y, a|z, b|z, a|"},
        {R"x("y": "y", "y_label": "Stress (Pa)")x", "x,y\n1,0\n2,3e8\n",
         "|250|300|Stress (×10⁶ Pa)|"},
        {R"("y": "y")", "x,y\n-0.3,1\n0.3,2\n", "|−0.3|−0.2|−0.1|0.0|0.1|0.2|0.3|x|"},
        {R"("y": "y", "y_scale": "log")", "x,y\n1,1e-9\n2,1e-7\n", "|10⁻⁹|10⁻⁸|10⁻⁷|y|"},
        {R"("y": "y", "y_scale": "log")", "x,y\n1,0.021\n2,0.12\n",
         "|0.02|0.03|0.04|0.06|0.08|0.1|y|"},
        {R"("y": "y", "y_scale": "log")", "x,y\n1,1.1e-9\n2,4e-9\n",
         "|1.5×10⁻⁹|2×10⁻⁹|3×10⁻⁹|4×10⁻⁹|y|"},
        {R"("y": "y")", "x,y\nsteel,1\nglass,2\n", "|steel|glass|x|"},
    };
    for (const auto& [fields, csv, texts] : cases) {
        BOOST_TEST(
            contains(Drawing(plot_of(fmt::format(R"("x": "x", {})", fields), csv)).texts, texts));
    }
}

BOOST_AUTO_TEST_CASE(the_users_text_stays_text) {
    const RowStep step("plot", R"({"rows": [{"<x>": "]]>&amp;", "y": 1, "k": "<!--\u0000\uffff"}],
        "x": "<x>", "y": "y", "series": "k", "title": "</text><script>",
        "limits": [{"y": 1, "label": "a < b"}]})");
    const Drawing drawing(step);

    for (const char* text : {"|<x>|", "|]]>&amp;|", "|<!--  |", "|</text><script>|", "|a < b|"}) {
        BOOST_TEST(contains(drawing.texts, text));
    }
    BOOST_TEST(step.check().checks.at(0).passed);
}

BOOST_AUTO_TEST_CASE(any_finite_numbers_are_drawn_inside_the_page) {
    const char* numbers[] = {"0",
                             "1",
                             "3",
                             "1.0000000000000002",
                             "1.00000000001",
                             "5e-324",
                             "1e-323",
                             "1e-300",
                             "1e15",
                             "1000000000000003",
                             "1.7976931348623157e308",
                             "-1.7976931348623157e308",
                             "-0.1"};
    const char* kinds[] = {
        R"("y": "y")", R"("kind": "scatter", "y": "y", "x_scale": "log", "y_scale": "log")",
        R"("kind": "histogram")", R"("kind": "histogram", "x_scale": "log", "bins": 7)",
        R"("kind": "heatmap", "y": "i", "value": "y", "width": 360, "height": 260)"};

    std::mt19937 random(1);
    int drawn = 0;
    for (int count = 0; count < 300; ++count) {
        const std::string csv =
            fmt::format("i,x,y\n1,{0},{1}\n2,{1},{0}\n", numbers[random() % std::size(numbers)],
                        numbers[random() % std::size(numbers)]);
        const RowStep step =
            plot_of(fmt::format(R"("x": "x", {})", kinds[count % std::size(kinds)]), csv);
        if (contains(step.refusal(), "must be above 0 on a log scale")) {
            continue;
        }

        const std::string svg = step.execute();
        for (const char* stray : {"nan", "inf", "M-", "L-", "H-", "V-", "x=\"-", "y=\"-", "e+"}) {
            BOOST_TEST(!contains(svg, stray),
                       stray << " for " << csv << kinds[count % std::size(kinds)]);
        }
        ++drawn;
    }
    BOOST_TEST(drawn > 200);
}

BOOST_AUTO_TEST_CASE(many_points_make_a_small_file_that_keeps_a_spike) {
    std::string csv = "x,y\n";
    for (int index = 0; index < 100'000; ++index) {
        csv += fmt::format("{},{}\n", index, index == 54'321 ? 100 : index % 7);
    }
    BOOST_TEST(plot_of(R"("kind": "scatter", "x": "x", "y": "y")", csv).execute().size() < 200'000);

    const RowStep step = plot_of(R"("x": "x", "y": "y", "limits": [{"y": 100}])", csv);
    const Drawing drawing(step);
    const double spike = drawing.pieces("stroke-dasharray", "6 4").at(0).at(1);
    const std::vector<double> line = drawing.pieces("stroke", first_colour).at(0);
    BOOST_TEST(line.size() < 12'000);
    BOOST_TEST(std::ranges::count(line, spike) == 1);
}

BOOST_AUTO_TEST_CASE(what_cannot_be_drawn_is_refused_before_the_run) {
    const char* csv = "load,stress,note\n0,1,2\n0,2,n/a\n";
    const std::pair<const char*, const char*> cases[] = {
        {R"("x": "laod", "y": "stress")", "/x: a.csv has no column 'laod' (did you mean 'load'?)"},
        {R"("x": "load", "y": ["stress", "z"])", "/y/1: a.csv has no column 'z'"},
        {R"("x": "load")", "missing key 'y'"},
        {R"("x": "load", "y": "note")",
         "/rows: a.csv, line 3: 'note' must be a number, not \"n/a\""},
        {R"("x": "load", "y": "stress", "x_scale": "log")",
         "line 2: 'load' must be above 0 on a log scale, not 0"},
        {R"("x": "load", "y": "stress", "bins": 3)",
         "/kind: 'kind' must be 'histogram', not 'line' (Only a histogram has `bins`.)"},
        {R"("x": "load", "y": "stress", "limits": [{"label": "a"}])",
         "/limits/0: give exactly one of 'x', 'y'"},
        {R"("x": "load", "y": "stress", "y_scale": "log", "limits": [{"y": 0}])",
         "/limits/0: a limit on a log scale must be above 0"},
        {R"("kind": "heatmap", "x": "load", "y": "load", "value": "stress")",
         "line 3: an earlier row has the same 'load' and 'load'"},
    };
    for (const auto& [fields, expected] : cases) {
        BOOST_TEST(contains(plot_of(fields, csv).refusal(), expected));
    }

    const RowStep literal(
        "plot", R"({"rows": [{"x": 1, "y": 1}, {"x": 2, "y": [1]}], "x": "x", "y": "y"})");
    BOOST_TEST(contains(literal.refusal(), "/rows/1: row 2: 'y' must be a number, not [1]"));
}

BOOST_AUTO_TEST_CASE(many_series_get_a_colour_bar_if_they_are_numbers_and_are_refused_if_not) {
    std::string csv = "x,number,word\n";
    for (int index = 1; index <= 30; ++index) {
        csv += fmt::format("1,{0},w{0}\n", index);
    }

    const Drawing shaded(plot_of(R"("x": "x", "y": "x", "series": "number")", csv));
    BOOST_TEST(shaded.texts.ends_with("|5|10|15|20|25|30|number|"));
    BOOST_TEST(contains(plot_of(R"("x": "x", "y": "x", "series": "word")", csv).refusal(),
                        "/series: there are 30 series, and only 28 can be told apart"));
}

BOOST_AUTO_TEST_CASE(no_rows_pass_the_plan_and_fail_the_step) {
    const RowStep step("plot", R"({"rows": [], "x": "a", "y": "b"})");

    BOOST_TEST(step.refusal() == "");
    BOOST_TEST(fault_of([&] { step.execute(); }).message == "there is nothing to draw");
}

BOOST_AUTO_TEST_CASE(the_bytes_repeat_and_a_damaged_plot_fails_the_check) {
    const RowStep step = plot_of(R"("x": "x", "y": "y")", "x,y\n1,2\n");
    const std::string svg = step.execute();
    BOOST_TEST(svg ==
               RowStep("plot", R"({"rows": [{"y": 2.0, "x": 1}], "x": "x", "y": "y"})").execute());
    BOOST_TEST(step.check().checks.at(0).passed);

    for (const std::string& damaged :
         {svg.substr(0, svg.size() - 1), " " + svg, svg + " ", std::string()}) {
        step.scratch().write(step.output(), damaged);
        BOOST_TEST(step.check().checks.at(0).message ==
                   "plot.svg was changed or cut short after it was drawn");
    }
}

BOOST_AUTO_TEST_SUITE_END()
