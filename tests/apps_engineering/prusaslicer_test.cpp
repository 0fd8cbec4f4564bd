#include <sched.h>

#include <numbers>

#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(prusaslicer_tests)

namespace {

/// Starts with the route's example: a block of 20 by 20 by 5 mm, in layers of 0.25 mm.
struct Block : AdaptorProject {
    Block() : AdaptorProject("prusaslicer") {}

    RunReply example = run_example();
    std::string block = "model: example.obj\nprofile: example.ini\n";
};

std::string without_middle(std::string gcode) {
    const std::size_t start = gcode.find('\n', gcode.size() / 4);
    return gcode.erase(start, gcode.find('\n', gcode.size() / 2) - start);
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_study_is_cached_and_verifies, Block) {
    const json::object light = values_of(example, "prusaslicer@infill=15");
    const json::object heavy = values_of(example, "prusaslicer@infill=60");
    BOOST_TEST(light.at("layers") == 20);
    BOOST_TEST(heavy.at("time").as_int64() > light.at("time").as_int64());

    check_second_run_executes_nothing("example.yaml");

    edit("example.ini", "\nfirst_layer_height = 0.25", "\nfirst_layer_height = 0.35");
    BOOST_TEST(values_of(run_ok({}, "example.yaml"), "prusaslicer@infill=15").at("height") == 5.1);

    check_damage_fails(example, "prusaslicer@infill=15", "gcode");
    check_damage_fails(example, "prusaslicer@infill=15", "gcode", without_middle);
    check_export_verifies_alone(example);
}

BOOST_FIXTURE_TEST_CASE(on_one_cpu_the_bytes_repeat, Block) {
    const auto run_on_one_cpu = [this] {
        Invocation call = invocation({"run", "flow.yaml", "--cache", "off", "--json"});
        call.argv.insert(call.argv.begin(), {"taskset", "-c", std::to_string(sched_getcpu())});
        return to_run_reply(run_program(call));
    };

    // Mach3 calls the extruder's axis A, which must not pass for G-code that has lost its moves.
    describe(block + "settings: {gcode_flavor: mach3}");
    const RunReply first = run_on_one_cpu();
    BOOST_TEST_REQUIRE(first.status == 0, first.out);

    BOOST_TEST(!contains(read(output_of(first, "prusaslicer", "gcode")).substr(0, 80), " UTC"));
    check_same_outputs(first, run_on_one_cpu());
}

BOOST_FIXTURE_TEST_CASE(solid_blocks_take_their_volume_of_filament, Block) {
    describe(block +
             R"(settings: {fill_density: 100%, use_relative_e_distances: true, layer_gcode: G92 E0}
scale: 0.5
rotate: [90, 0, 0]
copies: 2)");
    const json::object values = values_of(run_ok(), "prusaslicer");

    const double volume = 2 * 10 * 10 * 2.5;
    const double cross_section = std::numbers::pi * 1.75 * 1.75 / 4;
    BOOST_TEST(values.at("layers") == 40);
    BOOST_TEST(values.at("height") == 10);
    BOOST_TEST(is_close(values.at("filament_length"), volume / cross_section, 0.05));
    BOOST_TEST(is_close(values.at("filament_mass"), volume / 1000 * 1.24, 0.05));

    double by_feature = 0;
    for (const json::key_value_pair& feature : values.at("filament_by_feature").as_object()) {
        by_feature += feature.value().to_number<double>();
    }
    BOOST_TEST(is_close(values.at("filament_length"), by_feature, 0.001));
}

BOOST_FIXTURE_TEST_CASE(presets_profiles_and_settings_win_in_that_order, Block) {
    write("vendor.ini", R"([vendor]
[print:*common*]
perimeters = 1
skirts = 4
fill_angle = 10
brim_width = 1
[print:*thick*]
perimeters = 5
[print:Draft]
inherits = *common*; *thick*
skirts = 2
)");
    write("first.ini", "fill_angle = 20\nbrim_width = 2\ntemperature = 201\n");
    write("second.ini", "brim_width = 3\ntemperature = 202\n");
    describe(R"(model: example.obj
bundle: vendor.ini
presets: {print: Draft}
profile: [first.ini, second.ini]
settings:
  temperature: 203
  notes: "a\npost_process = touch $HOME \\n"
  filament_notes: 'b; "c"')");

    const std::string gcode = read_file(output_of(run_ok(), "prusaslicer", "gcode"));
    for (const std::string setting :
         {"perimeters = 5", "skirts = 2", "fill_angle = 20", "brim_width = 3", "temperature = 203",
          "post_process = ", R"(notes = a\npost_process = touch $HOME \\n)",
          R"(filament_notes = "b; \"c\"")"}) {
        BOOST_TEST(gcode.find("\n; " + setting + '\n') != std::string::npos, setting);
    }
}

BOOST_FIXTURE_TEST_CASE(what_prusaslicer_would_pass_over_fails, Block) {
    write("presets.ini", "[print:Fine]\ninherits = Loop\n[print:Loop]\ninherits = Fine\n");
    const std::string bundle = block + "bundle: presets.ini\n";

    check_refused({
        {"model: example.obj\nprofile: presets.ini", {}, "presets.ini holds presets"},
        {bundle + "presets: {print: Fein}", {}, "the bundle has no print preset 'Fein'"},
        {bundle + "presets: {print: Fine}", {}, "'Fine' inherits without end"},
        {block + "settings: {post_process: ls}", {}, "holds commands, not a value"},
    });

    check_failed({
        {block + "settings: {perimeter: 2}", {}, "'perimeter'; did you mean 'perimeters'?"},
        {block + "settings: {perimeters: 2.7}", {}, "used perimeters = 2 instead of 2.7"},
        {block + "settings: {brim_width: '1,5'}", {}, "used brim_width = 1 instead of 1,5"},
        {block + "settings: {fill_pattern: lace}", {}, "for parameter fill_pattern: lace"},
        {block + "settings: {layer_height: 0.9}", {}, "greater than nozzle diameter"},
        {block + "center: [195, 100]", {}, "the print leaves the bed"},
        {block + "scale: 20", {}, "Objects could not fit on the bed"},
        {"model: cut.stl", {{"cut.stl", "solid a\nfacet"}}, "cut.stl is damaged: it is cut short"},
        {"model: none.stl",
         {{"none.stl", "solid a\nendsolid a\n"}},
         "Loading of a model file failed"},
    });

    check_missing_application("prusa-slicer");
}

BOOST_AUTO_TEST_SUITE_END()
