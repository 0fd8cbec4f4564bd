// tenon.aseprite/1: a sprite as a sheet and as frames, drawn without Aseprite.

#include <fmt/format.h>

#include "embedded.hpp"
#include "sheet.hpp"
#include "sheet_data.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::aseprite {
namespace {

const std::map<std::string, std::string> value_descriptions = {
    {"frames", "How many frames were exported"},
    {"duration", "Of the exported frames together, each played once, in seconds"},
    {"width", "Of the first frame before trimming, in the sheet's pixels"},
    {"height", "Of the first frame before trimming, in the sheet's pixels"},
    {"sheet_width", "In pixels"},
    {"sheet_height", "In pixels"},
    {"color_mode", "Of the sprite: rgba, grayscale or indexed"},
    {"layers", "The names of the layers and groups that were drawn, the lowest first"},
    {"tags", "The names of the exported tags"},
    {"slices", "The names of the exported slices"}};

std::vector<const char*> folders_of(const Options& options) {
    std::vector<const char*> folders;
    if (options.frames) {
        folders.push_back(frames_folder);
    }
    if (options.tilesets) {
        folders.push_back(tilesets_folder);
    }
    return folders;
}

Plan plan(const PlanRequest& request) {
    const auto options = from_json<Options>(request.parameters);
    if (options.columns && options.layout != Layout::grid) {
        refuse_parameter("/columns", "only a grid has columns", "add 'layout: grid'");
    }

    Plan plan{.outputs = {{"sheet", sheet_file, ContentKind::file},
                          {"data", data_file, ContentKind::file}},
              .has_values = true};
    for (const char* folder : folders_of(options)) {
        plan.outputs.push_back({folder, folder, ContentKind::directory});
    }
    return plan;
}

FoundSources sources(const SourcesRequest& request) {
    read_native_file(request.parameters, request.inputs, "sprite", [&](std::string_view bytes) {
        select_parts(read_sprite(bytes), from_json<Options>(request.parameters));
    });
    return {.value_names = declared_names(value_descriptions)};
}

void execute(const StepRequest& request) {
    const auto options = from_json<Options>(request.parameters);

    read_native_file(request.parameters, request.inputs, "sprite", [&](std::string_view bytes) {
        for (const char* folder : folders_of(options)) {
            remove_tree(request.directory / folder);
            make_directory(request.directory / folder);
        }
        export_sprite(bytes, options, [&](const std::string& path, std::string_view content) {
            write_step_file(request.directory, path, content);
        });
    });
}

void check_picture(Check& check, const std::string& name, const Path& location, Size expected) {
    check_reading(check, name, [&] {
        if (!status_of(location).is_file()) {
            throw_damaged("it is missing");
        }

        const PictureSize found = read_png_size(MappedFile(location).bytes());
        if (Size{found.width, found.height} != expected) {
            throw_damaged(fmt::format("it has {} by {} pixels instead of {} by {}", found.width,
                                      found.height, expected.w, expected.h));
        }
    });
}

Check check_pictures(const CheckRequest& request, const SheetData& data) {
    Check check{.name = "pictures", .passed = true};
    check_picture(check, sheet_file, request.output("sheet"), data.meta.size);

    const auto check_in_folder = [&](const char* folder, const std::string& name, Size size) {
        check_picture(check, fmt::format("{}/{}", folder, name), request.output(folder) / name,
                      size);
    };
    if (from_json<Options>(request.parameters).frames) {
        for (std::size_t place = 0; place < data.frames.size(); ++place) {
            check_in_folder(frames_folder, frame_file(place), data.frames[place].sourceSize);
        }
    }
    if (data.meta.tilesets) {
        for (const auto& [name, size] : *data.meta.tilesets) {
            check_in_folder(tilesets_folder, Path(name).filename().string(), size);
        }
    }
    return check;
}

template <class Named>
json::array listed_names(const std::vector<Named>& items) {
    json::array names;
    for (const Named& item : items) {
        names.emplace_back(item.name);
    }
    return names;
}

json::object values_of(const SheetData& data) {
    double milliseconds = 0;
    for (const FrameData& frame : data.frames) {
        milliseconds += frame.duration;
    }

    return {{"frames", std::ssize(data.frames)},
            {"duration", normal_number(milliseconds / 1000)},
            {"width", data.frames.front().sourceSize.w},
            {"height", data.frames.front().sourceSize.h},
            {"sheet_width", data.meta.size.w},
            {"sheet_height", data.meta.size.h},
            {"color_mode", name_of(data.meta.colorMode)},
            {"layers", listed_names(data.meta.layers)},
            {"tags", listed_names(data.meta.frameTags)},
            {"slices", listed_names(data.meta.slices)}};
}

Verdict check(const CheckRequest& request) {
    SheetData data;
    Check reading{.name = "data", .passed = true};
    check_reading(reading, data_file,
                  [&] { data = read_sheet_json(read_file(request.output("data"))); });

    if (!reading.passed) {
        return {.checks = {reading}};
    }
    return {.checks = {reading, check_pictures(request, data)}, .values = values_of(data)};
}

RouteDeclaration declaration() {
    return {.route = "tenon.aseprite/1",
            .provider = "aseprite",
            .summary = "Draws an Aseprite sprite as a sheet with its JSON, and as frames",
            .outputs =
                {{"sheet", "sheet.png, in RGBA"},
                 {"data", "sheet.json, with Aseprite's keys for frames, tags, layers and slices"},
                 {frames_folder, "With `frames`: a directory of untrimmed frames, from 00000.png"},
                 {tilesets_folder, "With `tilesets`: a directory with a PNG for each tileset"}},
            .values = value_descriptions,
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(embedded::schema_json),
            .plan = plan,
            .sources = sources,
            .execute = execute,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::aseprite

TENON_PLUGIN("aseprite", "1.0", tenon::aseprite::adaptor())
