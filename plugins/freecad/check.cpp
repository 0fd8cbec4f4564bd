#include <fmt/format.h>

#include "freecad.hpp"
#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/geometry.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::freecad {
namespace {

/// Open CASCADE prints what it cannot read of a STEP file, and imports the rest.
std::string import_error(const CheckRequest& request) {
    std::string first;
    for_each_line(request.stdout_log, [&](std::string_view line) {
        const std::size_t start = line.find("ERR Step");
        if (start != std::string_view::npos && first.empty()) {
            line.remove_prefix(start);
            first = valid_utf8(trimmed(line.substr(0, line.find_first_of("*\x1B"))));
        }
    });
    return first;
}

Check check_step(std::string_view bytes, const json::object& values) {
    std::map<std::string, std::size_t> entities = read_step_entities(bytes);

    // Equal solids are written once, so the numbers need not agree.
    const bool has_solids = entities["MANIFOLD_SOLID_BREP"] + entities["BREP_WITH_VOIDS"] > 0;
    if (entities["ADVANCED_FACE"] == 0 || (values.at("solids") != 0 && !has_solids)) {
        return {.name = "step", .message = "the STEP file lacks the shapes that were measured"};
    }
    return {.name = "step", .passed = true};
}

Check check_stl(std::string_view bytes, const json::object& values) {
    const std::size_t found = read_stl(bytes).triangles;
    const auto meshed = values.at("triangles").to_number<std::size_t>();

    if (found == 0 || found != meshed) {
        return {.name = "stl",
                .message = fmt::format("the STL file has {}, and FreeCAD made {}",
                                       counted(found, "triangle"), meshed)};
    }
    return {.name = "stl", .passed = true};
}

}  // namespace

Verdict check_shapes(const CheckRequest& request) {
    if (std::string error = import_error(request); !error.empty()) {
        return {.checks = {{.name = "import", .message = std::move(error)}}};
    }

    Verdict verdict = with_format_checks(request, judge_driver_report(request));
    if (!has_passed(verdict)) {
        return verdict;
    }

    for (const json::value& format : request.parameters.at("formats").as_array()) {
        const MappedFile file(request.output(format.as_string()));
        if (format == "step") {
            verdict.checks.push_back(check_step(file.bytes(), verdict.values));
        } else if (format == "stl") {
            verdict.checks.push_back(check_stl(file.bytes(), verdict.values));
        }
    }
    return verdict;
}

Diagnosis diagnose_freecad(const CheckRequest& request) {
    const std::string error = import_error(request);
    return error.empty() ? diagnose_driver(request) : Diagnosis{error};
}

}  // namespace tenon::freecad
