#include <map>

#include "aseprite/blend.hpp"
#include "aseprite/sheet.hpp"
#include "hostile_files.hpp"
#include "sprite_files.hpp"
#include "tenon/sdk/adaptor/formats/deflate.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/support/adaptor_checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(aseprite_tests)

namespace {

using aseprite::BlendMode;
using aseprite::Color;

constexpr int hidden = 0;
constexpr int background = 9;
constexpr int reference = 65;
constexpr int group = 1;
constexpr int tilemap = 2;
constexpr int composed_groups = 3;

std::map<std::string, std::string> exported(std::string_view file, const std::string& options) {
    std::map<std::string, std::string> outputs;
    aseprite::export_sprite(
        file, parse_record<aseprite::Options>('{' + options + '}'),
        [&](const std::string& path, std::string_view bytes) { outputs[path] = bytes; });
    return outputs;
}

void export_everything(std::string_view file) {
    exported(file, R"("hidden_layers": true, "trim": true, "tilesets": true, "layout": "packed")");
}

struct SheetCase {
    std::string what;
    std::string file;
    std::string options;
    std::string drawing;
};

void check_sheets(const std::vector<SheetCase>& cases) {
    for (const SheetCase& sheet : cases) {
        BOOST_TEST_INFO_SCOPE(sheet.what);
        BOOST_TEST(drawing_of(exported(sheet.file, sheet.options).at("sheet.png")) ==
                   sheet.drawing);
    }
}

/// One frame, with a layer for each cel.
std::string stacked(const std::vector<LayerSpec>& layers, const Chunks& others,
                    const SpriteSpec& sprite = {}) {
    Chunks chunks;
    for (const LayerSpec& layer : layers) {
        chunks.push_back(layer_chunk(layer));
    }
    chunks.insert(chunks.end(), others.begin(), others.end());
    return sprite_file(sprite, {chunks});
}

std::string raw_row(const CelSpec& cel, int width, const std::vector<std::int64_t>& bytes) {
    return cel_chunk(cel, 0, little(2, {width, 1}) + little(1, bytes));
}

std::string linked_to(int frame, const CelSpec& cel = {}) {
    return cel_chunk(cel, 1, little(2, {frame}));
}

/// Four frames of 2 by 2, of which the third repeats the first and the last is empty.
std::string walker() {
    return sprite_file(
        {2, 2},
        {{layer_chunk({"Body"}), note_chunk("solid"),
          tags_chunk({{"all", 0, 9}, {"walk", 1, 2, 2, 3}}), note_chunk("first"),
          note_chunk("next"),
          slice_chunk("hit", 3,
                      {{0, 0, 0, 2, 1, 1, 0, 1, 1, 1, 0}, {2, -1, 0, 2, 1, 0, 0, 1, 1, 0, 1}}),
          drawn_cel({}, "R./..")},
         {drawn_cel({.x = 1}, "G/B")},
         {linked_to(0)},
         {}});
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_colour_mode_gives_its_pixels) {
    const std::string indices = raw_row({}, 3, {0, 1, 2});
    const SpriteSpec indexed{3, 1, 8, 1, 1};
    const auto old_palette = [](int type, int red) {
        return chunk(type, little(2, {1}) + little(1, {2, 1, red, 0, 0}));
    };

    check_sheets({
        {"RGBA", stacked({{"a"}}, {drawn_cel({}, "hB")}), "", "hB"},
        {"grey", stacked({{"a"}}, {raw_row({}, 2, {255, 255, 9, 7})}, {.bits = 16}), "",
         "W(9,9,9,7)"},
        {"indexed", stacked({{"a"}}, {palette_chunk("GBh"), indices}, indexed), "", "G.h"},
        {"a background has no transparent index",
         stacked({{"a", background}}, {palette_chunk("GBR"), indices}, indexed), "", "GBR"},
        {"an old palette", stacked({{"a"}}, {old_palette(4, 255), indices}, indexed), "", "..R"},
        {"a palette of 6 bits", stacked({{"a"}}, {old_palette(0x11, 63), indices}, indexed), "",
         "..R"},
        {"the new palette wins",
         stacked({{"a"}}, {palette_chunk("GBW"), old_palette(4, 255), indices}, indexed), "",
         "G.W"},
        {"a palette holds from its frame on",
         sprite_file(indexed, {{layer_chunk({"a"}), palette_chunk("GBR"), indices},
                               {palette_chunk("WBK"), linked_to(0)},
                               {linked_to(0)}}),
         "", "G.RW.KW.K"},
    });
}

BOOST_AUTO_TEST_CASE(cels_are_placed_ordered_and_faded) {
    const std::string red = drawn_cel({0}, "RR");
    const std::vector<LayerSpec> faded_group = {{.name = "g", .kind = group, .opacity = 128},
                                                {.name = "a", .level = 1},
                                                {.name = "b", .level = 1}};
    const Chunks members = {drawn_cel({1}, "GG"), drawn_cel({2}, "R.")};

    check_sheets({
        {"beyond the canvas", stacked({{"a"}}, {drawn_cel({0, -1, -1}, "WWWW/WRGW/WWWW")}), "",
         "RG"},
        {"wholly outside", stacked({{"a"}}, {drawn_cel({0, 32767, -32768}, "W")}), "", ".."},
        {"later is higher", stacked({{"a"}, {"b"}}, {drawn_cel({1}, "G."), red}), "", "GR"},
        {"sent back", stacked({{"a"}, {"b"}}, {red, drawn_cel({.layer = 1, .z_index = -1}, "G.")}),
         "", "RR"},
        {"brought forward",
         stacked({{"a"}, {"b"}}, {drawn_cel({.z_index = 1}, "R."), drawn_cel({1}, "GG")}), "",
         "RG"},
        {"never behind the background",
         stacked({{"a", background}, {"b"}}, {red, drawn_cel({.layer = 1, .z_index = -5}, "G.")}),
         "", "GR"},
        {"both opacities",
         stacked({{.name = "a", .opacity = 128}}, {drawn_cel({.opacity = 128}, "R.")}), "",
         "(255,0,0,64)."},
        {"a file without opacities", stacked({{.name = "a", .opacity = 0}}, {red}, {.flags = 0}),
         "", "RR"},
        {"a layer's mode", stacked({{"a"}, {.name = "b", .mode = 1}}, {red, drawn_cel({1}, "GW")}),
         "", "KR"},
        {"a plain group", stacked(faded_group, members), "", "RG"},
        {"a composed group", stacked(faded_group, members, {.flags = composed_groups}), "",
         "h(0,255,0,128)"},
        {"a link with a place of its own",
         sprite_file({}, {{layer_chunk({"a"}), drawn_cel({}, "B")}, {linked_to(0, {.x = 1})}}), "",
         "B..B"},
        {"tiles, flipped each way",
         stacked({{.name = "a", .kind = tilemap}},
                 {tileset_chunk("KK/KK/RG/BW"),
                  tilemap_cel({}, {0, 1, 1 | flip_x, 1 | flip_y, 1 | flip_diagonal,
                                   1 | flip_diagonal | flip_x, 7})},
                 {14, 2}),
         "", "..RGGRBWRBBR../..BWWBRGGWWG.."},
    });
}

BOOST_AUTO_TEST_CASE(each_blend_mode_follows_its_formula) {
    // From the W3C's formulas. The four HSL modes round down, and exclusion rounds its product.
    const std::vector<std::pair<BlendMode, Color>> expected = {
        {BlendMode::normal, {60, 180, 120, 255}},
        {BlendMode::multiply, {47, 71, 24, 255}},
        {BlendMode::screen, {213, 209, 146, 255}},
        {BlendMode::overlay, {171, 141, 47, 255}},
        {BlendMode::darken, {60, 100, 50, 255}},
        {BlendMode::lighten, {200, 180, 120, 255}},
        {BlendMode::color_dodge, {255, 255, 94, 255}},
        {BlendMode::color_burn, {21, 35, 0, 255}},
        {BlendMode::hard_light, {94, 164, 47, 255}},
        {BlendMode::soft_light, {177, 125, 48, 255}},
        {BlendMode::difference, {140, 80, 70, 255}},
        {BlendMode::exclusion, {166, 138, 122, 255}},
        {BlendMode::hsl_hue, {27, 177, 102, 255}},
        {BlendMode::hsl_saturation, {184, 104, 64, 255}},
        {BlendMode::hsl_color, {47, 167, 107, 255}},
        {BlendMode::hsl_luminosity, {212, 112, 62, 255}},
        {BlendMode::addition, {255, 255, 170, 255}},
        {BlendMode::subtract, {140, 0, 0, 255}},
        {BlendMode::divide, {255, 142, 106, 255}}};

    for (const auto& [mode, color] : expected) {
        BOOST_TEST_INFO_SCOPE(name_of(mode));
        const Color source{60, 180, 120, 255};
        BOOST_TEST((aseprite::blend(mode, {200, 100, 50, 255}, source, 255) == color));
        BOOST_TEST((aseprite::blend(mode, {}, source, 255) == source));
        BOOST_TEST((aseprite::blend(mode, color, source, 0) == color));
    }
}

BOOST_AUTO_TEST_CASE(blending_departs_from_the_formulas_as_aseprite_does) {
    // Plain white would give 255 and the mode 100. The mode counts for 128/255, twice.
    BOOST_TEST((aseprite::blend(BlendMode::multiply, {100, 100, 100, 128}, {255, 255, 255, 255},
                                255) == Color{138, 138, 138, 255}));

    // The W3C leaves grey as it is. Here red alone keeps its 91, and then the luminosity is
    // restored.
    BOOST_TEST((aseprite::blend(BlendMode::hsl_saturation, {91, 91, 91, 255}, {255, 0, 0, 255},
                                255) == Color{154, 63, 63, 255}));

    // Of two greatest channels, one is scaled and the other set, and so they can come apart.
    BOOST_TEST((aseprite::blend(BlendMode::hsl_saturation, {110, 110, 0, 255}, {120, 0, 0, 255},
                                255) == Color{110, 109, 0, 255}));
}

BOOST_AUTO_TEST_CASE(layers_are_chosen_by_name_and_by_visibility) {
    const std::string file = stacked({{"Body"},
                                      {"Kit", hidden, group},
                                      {"Hat", 1, 0, 1},
                                      {"Body", hidden, 0, 1},
                                      {"Sketch", reference}},
                                     {drawn_cel({0}, "R"), drawn_cel({2, 1}, "G"),
                                      drawn_cel({3, 2}, "B"), drawn_cel({4}, "KKK")},
                                     {3, 1});

    check_sheets({
        {"by default", file, "", "R.."},
        {"hidden ones", file, R"("hidden_layers": true)", "RGB"},
        {"a group", file, R"("layers": ["Kit"])", ".G."},
        {"within a hidden group", file, R"("layers": ["Hat"])", ".G."},
        {"all of that name", file, R"("layers": ["Body"])", "R.B"},
        {"a path", file, R"("layers": ["Kit/Body"])", "..B"},
        {"ignoring wins", file, R"("layers": ["Body"], "ignore_layers": ["Kit"])", "R.."},
    });
    BOOST_TEST(contains(fault_of([&] { exported(file, R"("layers": ["Sketch"])"); }).message,
                        "'Sketch' is a reference layer"));
}

BOOST_AUTO_TEST_CASE(frames_are_laid_out_as_asked) {
    check_sheets({
        {"a row", walker(), "", "R..GR.../...B...."},
        {"a tag", walker(), R"("tags": ["walk"], "layout": "vertical")", ".G/.B/R./.."},
        {"a square", walker(), R"("layout": "grid")", "R..G/...B/R.../...."},
        {"columns", walker(), R"("layout": "grid", "columns": 3, "trim": true)", "RGR/.B./.../..."},
        {"merged", walker(), R"("trim": true, "merge_duplicates": true)", "RG./.B."},
        {"packed", walker(), R"("trim": true, "layout": "packed")", "GRR/B../..."},
        {"scaled", walker(), R"("tags": ["walk"], "trim": true, "scale": 2)",
         "GGRR/GGRR/BB../BB.."},
        {"margins", walker(),
         R"("tags": ["walk"], "trim": true, "padding": 1, "border": 1, "extrude": 1)",
         "........./.GGG.RRR./.GGG.RRR./.BBB.RRR./.BBB...../........."},
        {"a slice that moves", walker(), R"("slice": "hit")", "R..G.R.."},
    });
}

BOOST_AUTO_TEST_CASE(the_json_describes_the_sheet_in_its_own_pixels_and_frames) {
    const std::string options =
        R"("tags": ["walk"], "trim": true, "scale": 2, "frame_name": "{tag} {tagframe}/{frame}")";
    const json::value data = parse_json(exported(walker(), options).at("sheet.json"));

    BOOST_TEST(canonical_json(data.at("frames").at("walk 0/1")) == canonical_json(parse_json(R"({
        "frame": {"x": 0, "y": 0, "w": 2, "h": 4}, "rotated": false, "trimmed": true,
        "spriteSourceSize": {"x": 2, "y": 0, "w": 2, "h": 4}, "sourceSize": {"w": 4, "h": 4},
        "duration": 200})")));
    BOOST_TEST(canonical_json(data.at("meta")) == canonical_json(parse_json(R"({
        "app": "tenon.aseprite/1", "image": "sheet.png", "format": "RGBA8888", "scale": "1",
        "size": {"w": 4, "h": 4}, "colorMode": "rgba",
        "frameTags": [{"name": "walk", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3",
                       "data": "next", "color": "#010203ff"}],
        "layers": [{"name": "Body", "opacity": 255, "blendMode": "normal", "data": "solid",
                    "color": "#010203ff"}],
        "slices": [{"name": "hit", "keys": [
            {"frame": 0, "bounds": {"x": 0, "y": 0, "w": 4, "h": 2},
             "center": {"x": 2, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 2, "y": 0}},
            {"frame": 1, "bounds": {"x": -2, "y": 0, "w": 4, "h": 2},
             "center": {"x": 0, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 0, "y": 2}}]}]})")));

    const json::value list =
        parse_json(exported(walker(), R"("format": "array")").at("sheet.json"));
    BOOST_TEST(compact_json(list.at_pointer("/frames/3/filename")) == R"("3")");
    BOOST_TEST(compact_json(list.at_pointer("/meta/frameTags/0/to")) == "3");
}

BOOST_AUTO_TEST_CASE(a_damaged_or_oversized_file_is_refused_with_place_and_cause) {
    const std::string damaged = "DAMAGED_FILE";
    const std::string too_large = "LIMIT_EXCEEDED";
    const auto with_cel = [](int width, int height, std::size_t bytes) {
        return stacked(
            {{"a"}},
            {cel_chunk({}, 2, little(2, {width, height}) + deflated(std::string(bytes, 1)))});
    };

    std::vector<LayerSpec> nested(70);
    for (int level = 0; level < std::ssize(nested); ++level) {
        nested[level] = {"g", 1, group, level};
    }

    check_bad_files(
        {
            {std::string(200, 'x'), damaged, "it is not an Aseprite file"},
            {walker().substr(0, 300), damaged, "it is cut short, at 300 of its"},
            {sprite_file({.bits = 24}, {{}}), damaged, "a pixel cannot have 24 bits"},
            {sprite_file({}, {}), damaged, "it has no frame"},
            {sprite_file({65535, 65535}, {{}}), too_large, "the canvas has 65535 by 65535 pixels"},
            {sprite_file({}, {{little(4, {1L << 31, 0})}}), damaged,
             "frame 0, chunk 0: its length of"},
            {with_cel(65535, 65535, 4), too_large, "frame 0, chunk 1: it has 65535 by 65535"},
            {with_cel(8000, 8000, 4), damaged, "cannot hold the 8000 by 8000 that it declares"},
            {with_cel(1, 1, 1 << 20), damaged, "the layer 'a': it unpacks to more than the 1 by 1"},
            {with_cel(2, 1, 4), damaged, "it unpacks to less than the 2 by 1"},
            {stacked({{"a"}}, {linked_to(0)}), damaged, "linked to frame 0"},
            {stacked({{"a"}}, {drawn_cel({3}, "R")}), damaged, "on layer 3, which is not there"},
            {stacked({{"g", 1, group}}, {drawn_cel({}, "R")}), damaged,
             "cannot hold this kind of cel"},
            {stacked({{"a"}, {"b", 1, 0, 1}}, {}), damaged, "in a group that is not there"},
            {stacked({{.name = "a", .mode = 19}}, {}), damaged, "the blend mode 19 is unknown"},
            {stacked({{"a", 1, tilemap}}, {}), damaged, "uses tileset 0, which is not there"},
            {stacked(nested, {}), too_large, "nested more than 64 deep"},
        },
        export_everything);

    const Fault wide = fault_of([] { exported(sprite_file({200, 200}, {{}}), R"("scale": 64)"); });
    BOOST_TEST(wide.code == too_large);
}

BOOST_AUTO_TEST_CASE(no_cut_or_mutation_gives_anything_but_a_sheet_or_a_refusal) {
    const std::string indexed =
        stacked({{"g", 1, group, 0, 3, 200}, {"a", 1, 0, 1, 13}, {"b", 1, 0, 1, 9}},
                {palette_chunk("RGBh"), raw_row({1}, 2, {1, 3}), raw_row({2}, 2, {3, 2})},
                {2, 1, 8, composed_groups});
    const std::string tiled =
        stacked({{"a", 1, tilemap}},
                {tileset_chunk("../../RG/BW"), tilemap_cel({}, {1, 1 | flip_diagonal})});

    for (const std::string& file : {walker(), indexed, tiled}) {
        check_every_cut_is_refused(file, export_everything);
        check_mutations(file, std::string_view("\0\1\2\3\x10\x7F\x80\xFF", 8), export_everything);
    }
}

BOOST_AUTO_TEST_CASE(a_study_is_cached_follows_edits_and_verifies_alone) {
    AdaptorProject project("aseprite");
    project.write("-my $hero.ase", walker());
    project.describe(R"(
axes: {tag: [all, walk]}
sprite: -my $hero.ase
tags: ["${{ axes.tag }}"]
frame_name: '"$HOME" {frame}'
frames: true
tilesets: true)");

    const RunReply run = project.run_ok({"-j", "2"});
    const std::string walk = "aseprite@tag=walk";
    BOOST_TEST(canonical_json(values_of(run, walk)) == canonical_json(parse_json(R"({
        "frames": 2, "duration": 0.5, "width": 2, "height": 2, "sheet_width": 4, "sheet_height": 2,
        "color_mode": "rgba", "layers": ["Body"], "tags": ["walk"], "slices": ["hit"]})")));
    BOOST_TEST(drawing_of(read_file(output_of(run, walk, "frames") / "00000.png")) == ".G/.B");
    BOOST_TEST(contains(read_file(output_of(run, walk, "data")), R"("\"$HOME\" 1")"));

    project.check_second_run_executes_nothing();
    for (const char* output : {"sheet", "data", "frames/00001.png"}) {
        project.check_damage_fails(run, walk, output);
    }

    project.edit("-my $hero.ase", "solid", "rigid");
    BOOST_TEST(project.run_ok().count("succeeded") == 2);
    project.check_export_verifies_alone(run);
}

BOOST_AUTO_TEST_CASE(what_the_sprite_lacks_is_refused_before_the_run) {
    const AdaptorProject project("aseprite");
    project.write("a.ase", walker());

    project.check_refused({
        {"sprite: a.ase\nlayers: [Bdy]", {}, "the sprite has no layer 'Bdy'\ndid you mean 'Body'?"},
        {"sprite: a.ase\nignore_layers: [x]", {}, "no layer 'x'"},
        {"sprite: a.ase\ntags: [jumping]", {}, "no tag 'jumping'\nit has all, walk"},
        {"sprite: a.ase\nslice: x", {}, "no slice 'x'"},
        {"sprite: a.ase\ncolumns: 2", {}, "only a grid has columns"},
        {"sprite: a.ase\nframe_name: '{tag}'", {}, "two frames would be named 'walk'"},
        {"sprite: a.ase\nframe_name: '{title}'", {}, "'{title}' stands for nothing"},
        {"sprite: b.ase", {{"b.ase", first_half(walker())}}, "cannot use b.ase: it is cut short"},
    });
}

BOOST_AUTO_TEST_SUITE_END()
