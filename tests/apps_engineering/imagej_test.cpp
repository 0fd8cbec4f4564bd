#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/sdk/table.hpp"
#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(imagej_tests)

namespace {

struct Microscope : AdaptorProject {
    Microscope() : AdaptorProject("imagej") {}
};

/// A grey image of 2 by 1 pixels.
constexpr const char* pair_of_pixels = "P2\n2 1\n255\n10 30\n";

constexpr const char* scaling_macro = R"(#@ Integer (label="Added, first", value=1) offset
#@ String note
// gain = 9;
gain = 2
sizes = newArray(1, 2)
run("Add...", "value=&offset");
run("Multiply...", "value=&gain");
getStatistics(area, mean);
third = mean / 3;
saveAs("Tiff", "scaled.tif");
fromInclude = runMacro("../shared/first.ijm");
shifted = shift + 1;
run("Measure");
run("Measure");
measured = nResults;
setResult("Note", 1, note);
showMessage("All done");
run("Quit");
exit("too far");
)";

}  // namespace

BOOST_FIXTURE_TEST_CASE(particles_are_counted_and_measured_exactly, Microscope) {
    const RunReply example = run_example();

    // Objects of 6, 9 and 4 pixels of 0.5 um, of which the second is dim.
    BOOST_TEST(values_of(example, "imagej@level=150").at("count") == 2);
    const json::object values = values_of(example, "imagej@level=50");
    BOOST_TEST(values.at("count") == 3);
    BOOST_TEST(values.at("total_area") == 4.75);
    BOOST_TEST(is_close(values.at("area_fraction"), 19.0 / 96));

    const Table table =
        read_table("results", read(output_of(example, "imagej@level=50", "results")));
    BOOST_TEST_REQUIRE(table.rows.size() == 3);
    BOOST_TEST(table.rows[1].at("Area") == 2.25);
    BOOST_TEST(table.rows[1].at("Mean") == 100);
    BOOST_TEST(read_png_size(read(output_of(example, "imagej@level=50", "mask"))).width == 12);

    check_second_run_executes_nothing("example.yaml");
    for (const char* output : {"results", "mask", "outlines"}) {
        check_damage_fails(example, "imagej@level=50", output);
    }

    describe(R"(image: example.pgm
measure: {threshold: [50, 255], pixel_size: 1e-6, unit: m, min_area: 6e-12, max_area: 6e-12})");
    BOOST_TEST(is_close(values_of(run_ok(), "imagej").at("total_area"), 6e-12));

    check_export_verifies_alone(example);
}

BOOST_FIXTURE_TEST_CASE(a_macro_takes_parameters_as_data_and_returns_variables, Microscope) {
    write("pair.pgm", pair_of_pixels);
    write("macros/scale.ijm", scaling_macro);
    write("shared/first.ijm", "open(\"other.pgm\");\nreturn \"\" + getPixel(0, 0);\n");
    write("shared/other.pgm", pair_of_pixels);
    describe(R"(image: pair.pgm
macro: macros/scale.ijm
parameters: {gain: 4, sizes: [7], shift: -1e-7, note: "\"); exit(1); /* \\n\né */"}
values: [mean, third, note, sizes, shifted, fromInclude, measured]
outputs: {scaled: scaled.tif})");

    const RunReply first = run_ok();
    const json::object values = values_of(first, "imagej");
    BOOST_TEST(values.at("mean") == 84);
    BOOST_TEST(values.at("third") == 28);
    BOOST_TEST(values.at("note") == "\"); exit(1); /* \\n\né */");
    BOOST_TEST(compact_json(values.at("sizes")) == "[7]");
    BOOST_TEST(is_close(values.at("shifted"), 1 - 1e-7, 1e-15));
    BOOST_TEST(values.at("fromInclude") == "10");
    BOOST_TEST(values.at("measured") == 2);
    BOOST_TEST(contains(read(output_of(first, "imagej", "results")), R"(2,2,20,10,30,"""); exit)"));
    BOOST_TEST(contains(read(first.directory / "nodes/imagej/stdout.log"), "All done"));
    check_damage_fails(first, "imagej", "scaled");

    edit("shared/other.pgm", "10", "11");
    const RunReply second = run_ok();
    BOOST_TEST(values_of(second, "imagej").at("fromInclude") == "11");
    BOOST_TEST((read(output_of(second, "imagej", "scaled")) ==
                read(output_of(first, "imagej", "scaled"))));
}

BOOST_FIXTURE_TEST_CASE(what_would_hang_or_pass_quietly_fails, Microscope) {
    write("pair.pgm", pair_of_pixels);
    write("scale.ijm", scaling_macro);
    const std::string scale = "macro: scale.ijm\n";

    check_refused({
        {scale, {}, "the macro needs the parameter 'note'"},
        {scale + "parameters: {note: a, gian: 1}", {}, "did you mean 'gain'?"},
        {scale + "parameters: {note: a, third: 1}", {}, "the macro sets 'third' itself"},
        {scale + "parameters: {note: a}\nvalues: [meen]", {}, "the macro has no variable 'meen'"},
        {"macro: a.ijm\nparameters: {a: 3}",
         {{"a.ijm", "if (nImages() > 0) a = 1; else a = 2;"}},
         "the macro sets 'a' itself"},
        {"image: pair.pgm", {}, "give either `macro` or `measure`"},
        {"image: pair.pgm\nmeasure: {threshold: [9, 1]}", {}, "the lower limit is above"},
    });

    check_failed({
        {"macro: a.ijm", {{"a.ijm", "a = 1;\nb = nope + 1;\n"}}, "Undefined variable in line 2"},
        {"macro: a.ijm", {{"a.ijm", R"(run("Invert");)"}}, "There are no images open"},
        {"macro: a.ijm", {{"a.ijm", R"(waitForUser("Draw a line");)"}}, "Draw a line"},
        {"macro: a.ijm", {{"a.ijm", R"(exit("too " + "dark");)"}}, "too dark"},
        {"image: text.tif\nmeasure: {}", {{"text.tif", "II*"}}, "text.tif is damaged"},
        {"image: stack\nmeasure: {}", {{"stack/1.TIF", "II*"}}, "1.TIF is damaged"},
        {"image: text.bmp\nmeasure: {}", {{"text.bmp", "text"}}, "text.bmp"},
    });

    check_missing_application("imagej");
}

BOOST_AUTO_TEST_SUITE_END()
