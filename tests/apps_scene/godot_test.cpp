#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "tenon/sdk/file.hpp"
#include "tenon/support/adaptor_checks.hpp"

namespace tenon::test {
namespace {

struct GodotProject : AdaptorProject {
    GodotProject() : AdaptorProject("godot") {}

    /// A project with an autoload, whose main scene has one child.
    void write_game() const {
        write("my game/project.godot", R"(config_version=4
[application]
config/name="Game: 2"
run/main_scene="res://levels/main.tscn"
[autoload]
Score="*res://score.gd"
[rules]
bonus=1
)");
        write("my game/score.gd", R"(extends Node
var points = 0
onready var level = get_tree().root.get_children().back()
)");
        write("my game/levels/main.tscn", R"([gd_scene load_steps=2 format=2]
[ext_resource path="res://levels/main.gd" type="Script" id=1]
[node name="Main" type="Node"]
script = ExtResource( 1 )
[node name="Player" type="Sprite" parent="."]
)");
        write("my game/levels/main.gd", R"(extends Node
export(int) var lives = 3
var model
func _process(delta):
	$Player.position.x += 60 * delta
	Score.points += ProjectSettings.get_setting("rules/bonus")
)");
    }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(godot_tests)

BOOST_FIXTURE_TEST_CASE(the_example_throws_a_ball_and_its_run_stands_alone, GodotProject) {
    const RunReply run = run_example();

    for (const int degrees : {30, 45, 60}) {
        const json::object values = values_of(run, fmt::format("godot@angle={}", degrees));
        const double angle = degrees * std::numbers::pi / 180;
        const double rise = 300 * std::sin(angle);

        BOOST_TEST(is_close(values.at("distance"), 900 * std::sin(2 * angle), 0.01));
        BOOST_TEST(is_close(values.at("height"), rise * rise / 200, 0.02));
        BOOST_TEST(is_close(values.at("seconds"), 2 * rise / 100, 0.02));
    }

    check_second_run_executes_nothing("example.yaml");
    check_damage_fails(run, "godot@angle=30", "report.json");
    check_same_outputs(run, run_ok({"--cache=off"}, "example.yaml"));

    edit("example.gd", "speed = 300.0", "speed = 150.0");
    BOOST_TEST(is_close(values_of(run_ok({}, "example.yaml"), "godot@angle=45").at("distance"), 225,
                        0.02));

    describe("scene: example.tscn");
    check_missing_application("godot3-server");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(values_reach_a_script_before_it_starts_and_return_exactly, GodotProject) {
    write("tools/echo.gd", R"(extends SceneTree
const Helper = preload("lib/helper.gd")
var small = 1.0
var large = 0
var text = ""
var controls = ""
var nested = {}
var tint = Color()
var twice
func _init():
	twice = Helper.twice(small)
	quit()
func _finalize():
	var file = File.new()
	file.open("res://said.txt", File.WRITE)
	file.store_string(text)
)");
    write("tools/lib/helper.gd", "static func twice(x):\n\treturn 2 * x\n");
    write("tools/said.txt", "stale");
    describe(R"(script: tools/echo.gd
parameters:
  small: 1.2345678901234567e-30
  large: -9007199254740993
  text: "\"); quit(3) # é\\ $HOME\n"
  controls: "\x01\x1b[0m\v\\v\\\v\t"
  nested: {list: [1, 0.1, true, null]}
  tint: "#ff0000"
values: {twice: twice, large: large, text: text, controls: controls, nested: nested, tint: tint}
outputs: {said: said.txt})");
    const RunReply run = run_ok();
    const json::object values = values_of(run, "godot");

    BOOST_TEST(values.at("twice").as_double() == 2 * 1.2345678901234567e-30);
    BOOST_TEST(values.at("large").as_int64() == -9007199254740993);
    BOOST_TEST(compact_json(values.at("nested")) == R"({"list":[1,0.1,true,null]})");
    BOOST_TEST(compact_json(values.at("tint")) == "[1,0,0,1]");
    BOOST_TEST(values.at("text").as_string() == "\"); quit(3) # é\\ $HOME\n");
    BOOST_TEST(values.at("controls").as_string() == "\x01\x1b[0m\v\\v\\\v\t");
    BOOST_TEST(read_file(output_of(run, "godot", "said")) == "\"); quit(3) # é\\ $HOME\n");
}

BOOST_FIXTURE_TEST_CASE(a_project_runs_for_some_frames_and_its_scene_is_handed_on, GodotProject) {
    write_game();
    write("spawn.gd", R"(extends Node
var count = 0
func _ready():
	for i in count:
		get_tree().current_scene.add_child(LineEdit.new())
)");
    write("flow.yaml", R"(version: tenon.workflow/1
nodes:
  play:
    route: tenon.godot/1
    with:
      project: my game
      frames: 30
      parameters: {lives: 5, "Player:position": [100, 7], "/root/Score:points": 1000}
      settings: {rules/bonus: 2}
      values: {at: "Player:position", points: "/root/Score:points", level: "/root/Score:level"}
      save_scene: true
  resume:
    route: tenon.godot/1
    with:
      project: my game
      scene: ${{ nodes.play.outputs.scene }}
      script: spawn.gd
      frames: 10
      parameters: {count: 2}
      values: {x: "Player:position:x", lives: ".:lives"}
      save_scene: true
)");
    const RunReply run = run_ok();

    BOOST_TEST(compact_json(values_of(run, "play").at("at")) == "[130,7]");
    BOOST_TEST(values_of(run, "play").at("points") == 1060);
    BOOST_TEST(values_of(run, "play").at("level") == "Main");
    BOOST_TEST(values_of(run, "play").at("seconds") == 0.5);
    BOOST_TEST(values_of(run, "resume").at("x") == 140);
    BOOST_TEST(values_of(run, "resume").at("lives") == 5);

    const std::string saved = read_file(output_of(run, "resume", "scene"));
    BOOST_TEST(contains(saved, "type=\"LineEdit\""));
    BOOST_TEST(!contains(saved, "type=\"Timer\""));

    check_second_run_executes_nothing();
    check_damage_fails(run, "play", "scene");

    edit("my game/levels/main.gd", "60 * delta", "120 * delta");
    BOOST_TEST(values_of(run_ok(), "resume").at("x") == 180);
}

BOOST_FIXTURE_TEST_CASE(assets_are_imported_and_a_project_is_packed, GodotProject) {
    write_game();
    write("my game/sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write("my game/export_presets.cfg", R"([preset.0]
name="Desktop"
platform="Linux/X11"
export_filter="all_resources"
)");
    const std::string fields = R"(project: my game
frames: 1
parameters: {model: "res://sail.obj"}
values: {model: model}
)";
    check_failed({{fields, {}, "set `import: true`"}});

    describe(fields + "import: true");
    BOOST_TEST(values_of(run_ok(), "godot").at("model") == "res://sail.obj");
    check_second_run_executes_nothing();
    BOOST_TEST(!exists("my game/.import"));

    describe(fields + "pack: Desktop");
    const RunReply run = run_ok();
    const std::string pack = read_file(output_of(run, "godot", "pack"));
    BOOST_TEST(contains(pack, "res://levels/main.tscn"));
    BOOST_TEST(!contains(pack, "runner.gd"));
    check_damage_fails(run, "godot", "pack");
}

BOOST_FIXTURE_TEST_CASE(what_godot_passes_over_or_hangs_on_fails_the_case, GodotProject) {
    write_game();
    const std::string game = "project: my game\nframes: 1\n";
    const auto script = [](const std::string& body) {
        return std::map<std::string, std::string>{
            {"a.gd", "extends SceneTree\nvar speed = 1.0\nfunc _init():\n\t" + body + "\n"}};
    };

    check_refused({
        {"project: my game/project.godot", {}, "expected the folder that holds project.godot"},
        {"project: new", {{"new/project.godot", "config_version=5\n"}}, "is for Godot 4"},
        {game + "values: {frames: lives}", {}, "has a value 'frames' already"},
    });
    check_failed({
        {"script: a.gd", script("quit(]"), "res://a.gd:4: Parse Error"},
        {"script: a.gd\nframe_limit: 2000000000", script("[][speed].x()\n\tquit()"),
         "res://a.gd:4: Invalid get index"},
        {"script: a.gd", script("push_error('too slow')\n\tquit()"), "too slow"},
        {"script: a.gd\nparameters: {speed: \"\\x01\"}", script("quit()"), "expected a number"},
        {"script: a.gd", script("quit(3)"), "status 3"},
        {"script: a.gd", script("pass"), "has not quit after 36000 frames"},
        {"script: a.gd\nparameters: {sped: 2}", script("quit()"), "did you mean 'speed'?"},
        {"script: a.gd\nparameters: {speed: fast}", {}, "expected a number"},
        {"script: a.gd\noutputs: {a: a.txt}", {}, "a.txt"},
        {"script: a.gd\nvalues: {v: speed}", script("speed = INF\n\tquit()"), "not a finite"},
        {game + "parameters: {'Playr:visible': false}", {}, "did you mean 'Player'?"},
        {game + "parameters: {'Player:position:z': 1}", {}, "there is no part 'z'"},
        {game + "parameters: {'Player:z_index': 1.5}", {}, "Godot keeps 1 instead of 1.5"},
        {game + "parameters: {'/root/Score:level': 1}", {}, "it is an onready variable"},
        {game + "import: true\nfiles: {art: {path: art, retain: false}}",
         {{"art/a.txt", ""}},
         "importing would write into 'art'"},
        {game + "settings: {physics/2d/default_gravty: 1}", {}, "'physics/2d/default_gravity'?"},
        {game + "script: score.gd", {{"score.gd", "extends Node\n"}}, "another file as res://"},
        {"scene: my game/levels/main.tscn", {}, "res://levels/main.gd"},
    });

    edit("my game/score.gd", "back()", "back().absent");
    check_failed({{game, {}, "res://score.gd:3: Invalid get index 'absent'"}});

    write("a.gd", script("push_error('too slow')\n\tquit()").at("a.gd"));
    describe("script: a.gd\ntolerate: [slow]");
    run_ok();
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tenon::test
