// The two formats that Tenon reads with no application's help.

#include <algorithm>

#include "../../plugins_readers/premiere_files.hpp"
#include "../../plugins_readers/sprite_files.hpp"
#include "aseprite/sheet.hpp"
#include "aseprite/sheet_data.hpp"
#include "aseprite/sprite.hpp"
#include "premiere/expectations.hpp"
#include "premiere/project.hpp"
#include "premiere/tables.hpp"
#include "seeds.hpp"
#include "target.hpp"
#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::fuzz {
namespace {

void require_readable_export(const std::string& path, std::string_view bytes) {
    const auto read_back = [&] {
        if (path == aseprite::data_file) {
            aseprite::read_sheet_json(bytes);
        } else {
            read_png_size(bytes);
        }
    };
    require(succeeds(read_back), "what is exported reads back");
}

void read_aseprite(std::string_view bytes) {
    using aseprite::Layout;

    // The limits allow pictures that take minutes under the sanitizers.
    constexpr std::int64_t most_pixels_drawn = 4096;

    static const std::vector<aseprite::Options> choices = {
        {.hidden_layers = true, .trim = true, .layout = Layout::packed, .tilesets = true},
        {.scale = 2, .merge_duplicates = true, .layout = Layout::grid, .extrude = 1},
        {.slice = "hit", .frame_name = "{tag}{tagframe}{frame}", .frames = true}};

    const aseprite::Sprite sprite = aseprite::read_sprite(bytes);
    if (sprite.size.area() * std::ssize(sprite.frames) > most_pixels_drawn) {
        return;
    }

    const bool has_small_slices = std::ranges::all_of(sprite.slices, [](const auto& slice) {
        return std::ranges::all_of(slice.keys, [](const aseprite::SliceKey& key) {
            return std::max(key.bounds.w, key.bounds.h) <= 64;
        });
    });
    for (const aseprite::Options& options : choices) {
        if (!options.slice || has_small_slices) {
            succeeds([&] { aseprite::export_sprite(bytes, options, require_readable_export); });
        }
    }
}

std::vector<std::string> sample_sprites() {
    using namespace test;

    constexpr int group = 1;
    constexpr int tilemap = 2;
    constexpr int blend_modes = 19;

    const auto raw_cel = [](int layer, int pixel_bytes) {
        const std::string pixels("\1\2\3\xFF\0\x80\x10\x7F", 2UL * pixel_bytes);
        return cel_chunk({layer}, 0, little(2, {2, 1}) + pixels);
    };
    const std::string link = cel_chunk({}, 1, little(2, {0}));
    const std::string old_palette = chunk(4, little(2, {1}) + little(1, {2, 1, 255, 0, 0}));

    std::vector<std::string> sprites = {
        sprite_file({}, {{layer_chunk({"a"}), note_chunk("note"), tags_chunk({{"walk", 0, 1, 2}}),
                          slice_chunk("hit", 3, {{0, 0, 0, 2, 1, 1, 0, 1, 1, 1, 0}}),
                          drawn_cel({}, "R./.h")},
                         {link}}),
        sprite_file({2, 1, 8}, {{layer_chunk({"a"}), palette_chunk("RGBh"), raw_cel(0, 1)},
                                {old_palette, link}}),
        sprite_file({2, 1, 16, 3},
                    {{layer_chunk({"g", 1, group}), layer_chunk({"a", 1, 0, 1}), raw_cel(1, 2)}}),
        sprite_file({}, {{layer_chunk({"a", 1, tilemap}), tileset_chunk("../../RG/BW"),
                          tilemap_cel({}, {1, 1 | flip_diagonal, 1 | flip_x | flip_y})}})};

    for (int mode = 0; mode < blend_modes; ++mode) {
        sprites.push_back(sprite_file({}, {{layer_chunk({"a"}), layer_chunk({"b", 1, 0, 0, mode}),
                                            raw_cel(0, 4), raw_cel(1, 4)}}));
    }
    return sprites;
}

void read_premiere(std::string_view bytes) {
    const premiere::Timeline timeline = premiere::read_project(bytes);
    premiere::csv_files(timeline);

    const std::string text = record_text(timeline);
    require(succeeds([&] { parse_record<premiere::Timeline>(text); }), "a timeline reads back");

    const premiere::Expectations expected{.duration = "00:00:05:00",
                                          .frame_rate = 25,
                                          .clips = {{.name = "Arrival", .start = 1}},
                                          .other_clips = false};
    for (const premiere::Sequence& sequence : timeline.sequences) {
        succeeds([&] { premiere::unmet_expectations(sequence, expected); });
    }
}

}  // namespace

Target aseprite_target() {
    Target target{.read = read_aseprite, .seeds = sample_sprites()};
    target.seeds.push_back(route_example("aseprite").at("ball.aseprite"));
    return target;
}

Target premiere_target() {
    return {read_premiere,
            {route_example("premiere").at("teaser.xml"), test::film()},
            {"plugins/premiere", "tests/plugins_readers/premiere_files.cpp"}};
}

}  // namespace tenon::fuzz
