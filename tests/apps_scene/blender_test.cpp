#include <cmath>
#include <random>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/geometry.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/support/adaptor_checks.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::test {
namespace {

/// Made once, since each start of Blender costs time.
const Path& saved_scenes() {
    static const Project folder;
    static const std::string log = folder.shell(
        fmt::format("HOME=$(mktemp -d -p .) blender -b --factory-startup -noaudio "
                    "--python-exit-code 1 --python '{}' </dev/null",
                    (source_directory() / "tests/apps_scene/make_scenes.py").string()));
    return folder.directory();
}

struct BlenderProject : AdaptorProject {
    explicit BlenderProject(const std::string& provider = "blender") : AdaptorProject(provider) {
        boost::filesystem::copy(saved_scenes(), directory(),
                                boost::filesystem::copy_options::recursive);
    }

    /// The middle of each of the four cards, as FFmpeg decodes it: "ff0000 00ff00 0000ff ffff00".
    std::string card_colours(const Path& picture) const {
        const std::string pixels =
            shell(fmt::format("ffmpeg -v error -f png_pipe -i - -pix_fmt rgb24 -f rawvideo - <'{}'",
                              picture.string()));
        BOOST_TEST_REQUIRE(pixels.size() == 32 * 8 * 3);

        std::string colours;
        for (std::size_t column = 4; column < 32; column += 8) {
            colours += colours.empty() ? "" : " ";
            for (const char byte : pixels.substr((4UL * 32 + column) * 3, 3)) {
                colours += fmt::format("{:02x}", static_cast<unsigned char>(byte));
            }
        }
        return colours;
    }
};

struct RenderProject : BlenderProject {
    RenderProject() : BlenderProject("blender.render") {}
};

std::string without_last_bytes(std::string bytes) {
    bytes.resize(bytes.size() - 30);
    return bytes;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(blender_tests)

BOOST_FIXTURE_TEST_CASE(the_example_is_a_flight_of_stairs_whose_run_stands_alone, BlenderProject) {
    const RunReply run = run_example();

    for (const int count : {3, 5}) {
        const std::string node = fmt::format("blender@count={}", count);
        const json::object values = values_of(run, node);

        BOOST_TEST(values.at("faces") == 6 * count);
        BOOST_TEST(is_close(values.at("volume"), count / 16.0));
        BOOST_TEST(is_close(values.at("area"), count * 1.125));
        BOOST_TEST(is_close(values.at("bounds").at("max").at(2), count / 4.0));
        BOOST_TEST(is_close(read_stl(read_file(output_of(run, node, "stl"))).volume, count / 16.0));
    }

    check_second_run_executes_nothing("example.yaml");
    for (const char* output : {"blend", "glb", "stl", "report.json"}) {
        check_damage_fails(run, "blender@count=3", output);
        check_damage_fails(run, "blender@count=3", output, without_last_bytes);
    }

    describe("script: example.py");
    check_missing_application("blender");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(every_kind_of_property_reaches_a_scene, BlenderProject) {
    shell("gzip -c boxes.blend > 'my -boxes.blend'");
    describe(R"(scene: my -boxes.blend
frame: 25
properties:
  objects["Grown"].modifiers["Nodes"]["Side"]: 2
  objects["Grown"].rotation_euler.z: 45 deg
  objects["Grown"].scale: [1, 1, -1]
  bpy.data.objects["Driven"]["height"]: 3
  objects["Driven"]["note"]: "'); raise SystemExit # é\" $HOME"
  objects["Driven"].active_material: Gold
  scene.gravity[2]: -2
values:
  note: objects["Driven"]["note"]
  fallen: objects["Falling"].matrix_world[2][3]
formats: [blend, gltf, stl])");
    const RunReply run = run_ok();
    const json::object values = values_of(run, "blender");

    BOOST_TEST(is_close(values.at("volume"), 8 + 3 + 1, 1e-5));
    BOOST_TEST(is_close(values.at("bounds").at("min").at(0), -std::sqrt(2), 1e-5));
    BOOST_TEST(compact_json(values.at("objects")) == R"(["Driven","Falling","Grown"])");
    BOOST_TEST(compact_json(values.at("materials")) == R"(["Gold"])");
    BOOST_TEST(values.at("note").as_string() == "'); raise SystemExit # é\" $HOME");

    // It has fallen for 24 frames, which are one second.
    BOOST_TEST(is_close(values.at("fallen"), -2 * 1 * 1 / 2.0, 0.02));

    check_damage_fails(run, "blender", "gltf");
    check_same_outputs(run, run_ok({"--cache=off"}));
}

BOOST_FIXTURE_TEST_CASE(meshes_are_imported_with_their_textures_and_handed_on, BlenderProject) {
    write("meshes/a wedge.obj",
          "\uFEFF"
          R"(v 0 0 0
mtllib ../paint.mtl
v 1 0 0
v 0 1 0
v 0 0 1
usemtl Paint
f 1 3 2
f 1 2 4
f 1 4 3
f 2 3 4
)");
    write("paint.mtl", "\uFEFFnewmtl Paint\nmap_Kd -s 1 1 1 assets\\red é.png\n");
    write("flow.yaml", R"(version: tenon.workflow/1
nodes:
  first:
    route: tenon.blender/1
    with:
      imports: [{file: meshes/a wedge.obj, scale: 6, options: {up_axis: Z, forward_axis: Y}}]
      formats: [glb, stl]
  second:
    route: tenon.blender/1
    with:
      imports:
        - {file: "${{ nodes.first.outputs.glb }}", name: Fitted, fit: 3, location: [0, 0, -10]}
        - {file: "${{ nodes.first.outputs.stl }}", rotation: [0, 0, 180]}
      values: {picture: "images[0].size"}
      formats: []
)");

    put_broken_python_first();

    const RunReply run = run_ok();
    const json::object values = values_of(run, "second");

    BOOST_TEST(is_close(values_of(run, "first").at("volume"), 36, 1e-5));
    BOOST_TEST(is_close(values.at("volume"), 4.5 + 36, 1e-5));
    BOOST_TEST(is_close(values.at("bounds").at("min").at(0), -6, 1e-5));
    BOOST_TEST(is_close(values.at("bounds").at("min").at(2), -11.5, 1e-5));
    BOOST_TEST(compact_json(values.at("picture")) == "[4,4]");

    write("assets/red é.png", read("white.png"));
    BOOST_TEST(contains(tenon({"plan", "flow.yaml"}).out, "first: 1 to run"));
}

BOOST_FIXTURE_TEST_CASE(what_the_files_tell_is_refused_before_the_run, BlenderProject) {
    const std::string plain = read("boxes.blend");
    const std::string packed = read("shots/cards.blend");

    check_refused({
        {"formats: [stl]", {}, "there is nothing to work on"},
        {"scene: boxes.blend\nparameters: {a: 1}", {}, "there is no script to take"},
        {"scene: boxes.blend\nproperties:\n  objects[\"Growm\"].scale.x: 1", {}, "mean 'Grown'?"},
        {"scene: boxes.blend\nobjects: [Nothing]", {}, "has no object 'Nothing'"},
        {"scene: boxes.blend\nscene_name: Other", {}, "has no scene 'Other'"},
        {"scene: boxes.blend\nvalues: {area: scene.name}", {}, "has a value 'area' already"},
        {"scene: boxes.blend\ngltf_options: {export_yup: false}", {}, "changes none of the"},
        {"scene: a.blend", {{"a.blend", ""}}, "a.blend cannot be read as a .blend file"},
        {"scene: a.blend", {{"a.blend", "no scene, but a line of text"}}, "not a Blender file"},
        {"scene: a.blend", {{"a.blend", first_half(plain)}}, "cut short"},
        {"scene: a.blend", {{"a.blend", first_half(packed)}}, "cut short"},
        {"imports: [{file: boxes.blend}]", {}, "a .blend is a `scene`"},
        {"imports: [{file: a.stl}]", {{"a.stl", "solid a\nfacet"}}, "a.stl cannot be read"},
        {"imports: [{file: a.obj}]", {{"a.obj", "mtllib b.mtl\n"}}, "b.mtl, which is missing"},
    });
}

BOOST_FIXTURE_TEST_CASE(a_spoilt_file_is_refused_or_read_and_never_crashes, BlenderProject) {
    const std::string whole = read("boxes.blend");
    const std::size_t catalogue = whole.rfind("SDNANAME");
    describe("scene: spoilt.blend");

    std::mt19937 random(8);
    for (int round = 0; round < 8; ++round) {
        const std::size_t start = round % 2 == 0 ? catalogue : 0;
        std::string bytes = whole;
        for (int i = 0; i < 20 * (round + 1); ++i) {
            bytes[start + random() % (bytes.size() - start)] = static_cast<char>(random());
        }
        write("spoilt.blend", bytes);

        const Finished planned = tenon({"plan", "flow.yaml"});
        BOOST_TEST((planned.status == 0 || contains(planned.err, "cannot be read as a .blend")),
                   planned.err);
    }
}

BOOST_FIXTURE_TEST_CASE(what_blender_passes_over_fails_the_case, BlenderProject) {
    const std::string boxes = "scene: boxes.blend\nproperties:\n  objects";
    check_failed({
        {"script: a.py", {{"a.py", "\nbpy.data.objects['None']"}}, "a.py:2: KeyError"},
        {boxes + R"(["Grown"].modifiers["Nodes"]["Sied"]: 1)", {}, "did you mean 'Side'?"},
        {boxes + R"(["Grown"].pass_index: -1)", {}, "Blender keeps 0 instead of -1"},
        {boxes + R"(["Driven"].scale[2]: 2)", {}, "it has keyframes or a driver"},
        {"scene: scripted.blend", {}, "set `autoexec: true`"},
        {"imports: [{file: a.obj}]",
         {{"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2 9\n"}},
         "an OBJ file is damaged"},
        {"scene: shots/cards.blend\nfiles: {green.png: white.png}",
         {},
         "no linked file is named green.png"},
        {"imports: [{file: c.obj}]\nfiles: {paints: {path: paints, retain: false}}",
         {{"c.obj", "mtllib paints/c.mtl\n"}, {"paints/c.mtl", "\uFEFFnewmtl Paint\n"}},
         "its folder is used in place"},
    });
}

BOOST_FIXTURE_TEST_CASE(textures_and_libraries_are_found_wherever_they_lie, RenderProject) {
    describe("scene: shots/cards.blend\nframes: all\ncameras: [Top, Up/side down]");
    const RunReply run = run_ok();
    const Path images = output_of(run, "blender", "images");

    BOOST_TEST(card_colours(images / "Top-0001.png") == "ff0000 00ff00 0000ff ffff00");
    BOOST_TEST(card_colours(images / "Up_side_down-0002.png") == "00ffff 0000ff 00ff00 ff0000");
    BOOST_TEST(values_of(run, "blender").at("count") == 4);
    BOOST_TEST(values_of(run, "blender").at("denoised") == false);

    const std::string inputs = compact_json(run.record("nodes/blender/inputs/index.json"));
    BOOST_TEST(contains(inputs, "assets/green.png"));

    check_second_run_executes_nothing();
    check_damage_fails(run, "blender", "image");
    check_damage_fails(run, "blender", "images/Top-0002.png");

    write("assets/red é.png", read("white.png"));
    BOOST_TEST(card_colours(output_of(run_ok(), "blender", "image")) ==
               "ffffff 00ff00 0000ff ffff00");
    check_export_verifies_alone(run);
}

BOOST_FIXTURE_TEST_CASE(a_saved_scene_brings_its_libraries_and_textures_along, RenderProject) {
    write("flow.yaml", R"(version: tenon.workflow/1
nodes:
  change:
    route: tenon.blender/1
    with:
      scene: shots/cards.blend
      files: {label.png: white.png}
      properties:
        images["Film"].source: FILE
        images["Film"].filepath: //label.png
  render:
    route: tenon.blender.render/1
    with: {scene: "${{ nodes.change.outputs.blend }}"}
)");
    BOOST_TEST(card_colours(output_of(run_ok(), "render", "image")) ==
               "ff0000 00ff00 0000ff ffffff");
}

BOOST_FIXTURE_TEST_CASE(equal_scenes_give_equal_bytes_without_stamps, RenderProject) {
    write("flow.yaml", R"(version: tenon.workflow/1
nodes:
  png: &png {route: tenon.blender.render/1, with: {scene: shots/cards.blend}}
  again: *png
  jpg: {route: tenon.blender.render/1, with: {scene: shots/cards.blend, format: jpg}}
  exr: {route: tenon.blender.render/1, with: {scene: shots/cards.blend, format: exr}}
)");
    const RunReply run = run_ok({"-j", "2"});
    const auto image = [&](const char* node) { return read_file(output_of(run, node, "image")); };

    BOOST_TEST(run.count("succeeded") == 4);
    BOOST_TEST((image("png") == image("again")));
    BOOST_TEST(!contains(image("png"), "_time"));
    BOOST_TEST(!contains(image("jpg"), "_time"));
    BOOST_TEST(image("exr").substr(image("exr").find("total_time") + 22, 8) == "00:00.00");

    for (const char* node : {"png", "jpg", "exr"}) {
        BOOST_TEST(!contains(image(node), "cards.blend"));
        check_damage_fails(run, node, "image", without_last_bytes);
    }
}

BOOST_FIXTURE_TEST_CASE(a_missing_file_fails_instead_of_rendering_pink, RenderProject) {
    const std::string cards = "scene: shots/cards.blend\n";
    check_refused({{cards + "cameras: [Tpo]", {}, "has no object 'Tpo'"}});
    check_failed({
        {cards + "denoise: true", {}, "this build of Blender has no denoiser"},
        {cards + "samples: 2\nproperties: {scene.cycles.samples: 3}", {}, "be replaced with 2"},
        {cards + "properties: {scene.camera: Up/side down}", {}, "be replaced with 'Top'"},
        {cards + "frames: 3\nfiles: {film_10.png: white.png}", {}, "film_11.png, which is missing"},
        {cards, {{"assets/red é.png", "text"}}, "red é.png, which cannot be read as an image"},
    });

    boost::filesystem::remove(path("assets/library.blend"));
    check_failed({{cards, {}, "library.blend, which is missing"}});

    boost::filesystem::remove(path("shots/tile.1001.png"));
    check_failed(
        {{cards + "may_be_missing: [library.blend]", {}, "tile.1001.png, which is missing"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tenon::test
