#include "tenon/sdk/adaptor/formats/archive.hpp"
#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(kicad_tests)

namespace {

/// Starts with the route's example: a board of 30 by 20 mm with two headers, a track of 0.25 mm
/// between them, and a ground zone that has never been filled.
struct Board : AdaptorProject {
    Board() : AdaptorProject("kicad") {}

    RunReply example = run_example();
};

constexpr const char* lenient = "kicad@track=0.2";
constexpr const char* strict = "kicad@track=0.3";

std::string without_last_hole(std::string text) {
    const std::size_t last_hole = text.rfind("\nX");
    return text.erase(last_hole, text.find('\n', last_hole + 1) - last_hole);
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_board_is_measured_checked_and_plotted, Board) {
    const json::value expected = parse_json(R"({
        "violations": 0, "warnings": 0, "unconnected": 0, "findings": {},
        "width": 30, "height": 20, "area": 600, "thickness": 1.6, "copper_layers": 2,
        "footprints": 2, "pads": 4, "vias": 0, "holes": 4, "smallest_hole": 1,
        "narrowest_track": 0.25, "track_length": 20})");
    BOOST_TEST(canonical_json(values_of(example, lenient)) == canonical_json(expected));
    BOOST_TEST(compact_json(values_of(example, strict).at("findings")) == R"({"track_width":1})");

    const std::string archive = read_file(output_of(example, lenient, "archive"));
    BOOST_TEST(contains(read_zip_member(archive, "example-F_Cu.gbr").value_or(""),
                        "X105000000Y-107000000D02*\nX125000000Y-107000000D01*"));
    BOOST_TEST(
        contains(read_zip_member(archive, "example-PTH.drl").value_or(""), "X125.0Y-109.54"));
    BOOST_TEST(contains(read_file(output_of(example, lenient, "positions")),
                        R"(J2,"0.1"" header",Header,125.000000,-107.000000,0.000000,top)"));
    BOOST_TEST(contains(read_file(output_of(example, lenient, "parts")), "J1 J2,2,"));

    check_second_run_executes_nothing("example.yaml");
    check_same_outputs(example, run_ok({"--cache", "off"}, "example.yaml"));

    for (const char* output : {"gerbers/example-B_Cu.gbr", "drill/example-PTH.drl", "archive",
                               "positions", "parts", "rule_check", "top"}) {
        check_damage_fails(example, strict, output);
    }
    check_damage_fails(example, strict, "drill/example-PTH.drl", without_last_hole);
    check_export_verifies_alone(example);
}

BOOST_FIXTURE_TEST_CASE(the_project_and_its_rules_are_found_and_keyed, Board) {
    write("my board.kicad_pcb", read("example.kicad_pcb"));
    write("my board.kicad_pro", R"({"meta": {"version": 1}, "text_variables": {"BATCH": "1"},
        "board": {"design_settings":
        {"meta": {"version": 2}, "rules": {"min_through_hole_diameter": 1.1}}}})");
    describe("board: my board.kicad_pcb\nlayers: [F.SilkS]");
    BOOST_TEST(values_of(run_ok(), "kicad").at("violations") == 4);

    write("my board.kicad_dru", "(version 1) (rule wide (constraint track_width (min 1mm)))");
    BOOST_TEST(values_of(run_ok(), "kicad").at("violations") == 5);

    // The pads of a header are 0.84 mm apart.
    describe("board: example.kicad_pcb\nclearances: {Default: 0.9}\nrefill_zones: false");
    BOOST_TEST(compact_json(values_of(run_ok(), "kicad").at("findings")) ==
               R"({"clearance":2,"unconnected_items":1,"unresolved_variable":1})");
}

BOOST_FIXTURE_TEST_CASE(a_text_variable_is_drawn_as_it_is_typed, Board) {
    const auto silkscreen = [this](const std::string& fields) {
        describe("board: example.kicad_pcb\n" + fields);
        return read_file(output_of(run_ok(), "kicad", "gerbers") / "example-F_Silkscreen.gbr");
    };

    const std::string from_parameter = silkscreen(R"(parameters: {BATCH: '") $(é'})");
    edit("example.kicad_pcb", "${BATCH}", R"(\") $(é)");
    BOOST_TEST((silkscreen("") == from_parameter));
}

BOOST_FIXTURE_TEST_CASE(what_kicad_would_pass_over_fails, Board) {
    const std::string board = "board: example.kicad_pcb\n";

    check_refused({{board + "rules: {min_trak_width: 1}", {}, "did you mean 'min_track_width'?"},
                   {board + "parameters: {BATCH: '${X}'}", {}, "as another variable"},
                   {board + "pictures: {drill: [F.Cu]}", {}, "has an output 'drill' already"},
                   {"board: example.yaml", {}, "is not a .kicad_pcb file"}});

    check_failed({
        {board + "parameters: {BACH: x}", {}, "no text variable 'BACH'; did you mean 'BATCH'?"},
        {board + "clearances: {Power: 1}", {}, "has no net class 'Power'; expected one of Default"},
        {board + "layers: [In1.Cu]", {}, "the board has no layer 'In1.Cu'"},
        {"board: cut.kicad_pcb",
         {{"cut.kicad_pcb", "(kicad_pcb (version 20211014) (gen"}},
         "line 1"},
        {board,
         {{"example.kicad_dru", "(version 1) (rule a (constraint clerance (min 1mm)))"}},
         "cannot read the rules in example.kicad_dru"},
        {board,
         {{"example.kicad_dru",
           R"((version 1) (rule a (constraint clearance (min 1mm)) (condition "A.Net == ")))"}},
         "cannot evaluate a custom rule's condition"},
        {board, {{"example.kicad_pro", "{"}}, "example.kicad_pro is not a KiCad project"},
    });

    check_missing_application("kicad");
    write_program("bare-python", "#!/bin/sh\nexec /usr/bin/python3 -S \"$@\"\n");
    BOOST_TEST(contains(run({"--application", "kicad=./bare-python"}).fault().message,
                        "has no module pcbnew; install the package kicad"));
}

BOOST_AUTO_TEST_SUITE_END()
