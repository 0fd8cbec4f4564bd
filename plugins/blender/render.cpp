// tenon.blender.render/1: renders frames of a scene through its cameras.

#include "blender.hpp"
#include "embedded.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::blender {
namespace {

const std::map<std::string, std::string> rendered_values = {
    {"images", "The names of the files in `images`."},
    {"count", "The number of files in `images`."},
    {"width", "The width of the images, in pixels."},
    {"height", "The height of the images, in pixels."},
    {"cameras", "The names of the cameras that were used."},
    {"frames", "The numbers of the frames that were rendered."},
    {"fps", "The scene's frames per second."},
    {"engine", "`cycles`, `eevee` or `workbench`."},
    {"samples", "The most samples that a pixel took."},
    {"denoised", "Whether Cycles denoised the images."},
};

Plan plan_render(const PlanRequest& request) {
    const std::string format(request.parameters.at("format").as_string());
    const json::value* transparent = request.parameters.if_contains("transparent");
    if (format == "jpg" && transparent != nullptr && *transparent == true) {
        refuse_parameter("/transparent", "a JPEG image cannot be transparent", "use png");
    }

    return blender_plan(request, embedded::render_py,
                        {{"images", "tenon-output/images", ContentKind::directory},
                         {"image", "tenon-output/image." + format, ContentKind::file}});
}

FoundSources render_sources(const SourcesRequest& request) {
    return blender_sources(request, rendered_values);
}

/// The driver has noted each file's length, which tells a cut one in any format.
void require_images(const CheckRequest& request, Check& check) {
    const json::object lengths = read_driver_report(request).details;
    const Path& folder = request.output("images");

    const auto require_length = [&](const std::string& name, const Path& location,
                                    const json::value& length) {
        check_reading(check, name,
                      [&] { require_count("byte", status_of(location).identity.size, length); });
    };

    check_reading(check, "images", [&] {
        require_count("file", list_directory(folder).size(), lengths.size());
        if (lengths.empty()) {
            throw_damaged("it is empty");
        }
        require_length("image", request.output("image"), lengths.begin()->value());
    });
    for (const json::key_value_pair& image : lengths) {
        const std::string name(image.key());
        require_length(name, folder / name, image.value());
    }
}

Verdict check_images(const CheckRequest& request) {
    Verdict verdict = judge_blender_run(request);
    if (has_passed(verdict)) {
        Check check{.name = "images", .passed = true};
        require_images(request, check);
        verdict.checks.push_back(std::move(check));
    }
    return verdict;
}

}  // namespace

Adaptor render_adaptor() {
    Adaptor adaptor = shared_adaptor(embedded::render_schema_json);
    adaptor.plan = plan_render;
    adaptor.sources = render_sources;
    adaptor.check = check_images;

    RouteDeclaration& declaration = adaptor.declaration;
    declaration.route = "tenon.blender.render/1";
    declaration.summary = "Renders frames of a Blender scene through its cameras.";
    declaration.example = embedded::render_example;
    declaration.values.insert(rendered_values.begin(), rendered_values.end());
    declaration.outputs.insert(
        {{"images",
          "A directory: 0001.png for each frame, or Side-0001.png with several `cameras`."},
         {"image", "The first file of `images`, for a node that renders one."}});
    return adaptor;
}

}  // namespace tenon::blender
