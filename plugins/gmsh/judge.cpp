#include "judge.hpp"

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "formats.hpp"
#include "measure.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::gmsh {
namespace {

constexpr std::size_t most_messages = 3;

/// What rounding may leave of the quality of an element that has no volume.
constexpr double flat_quality = 1e-8;

/// Gmsh only warns of these, and saves a mesh that lacks something.
constexpr std::array<std::string_view, 3> grave_warnings = {
    "Unable to open file", "No elements in volume", "No tetrahedra in region"};

/// The cause that a line of the log gives, or nothing.
std::string_view cause_in(std::string_view line) {
    constexpr std::string_view cad_error = "**** ERR ";

    if (const std::size_t start = line.find(cad_error); start != std::string_view::npos) {
        line.remove_prefix(start + cad_error.size());
        return trimmed(line.substr(0, line.find("****")));
    }

    const auto is_in_line = [&](std::string_view part) {
        return line.find(part) != std::string_view::npos;
    };
    const bool is_grave =
        line.starts_with("Warning :") && std::ranges::any_of(grave_warnings, is_in_line);
    return is_grave || line.starts_with("Error   :") ? trimmed(line.substr(line.find(':') + 1))
                                                     : "";
}

struct Totals {
    std::size_t elements = 0;
    std::size_t invalid = 0;
    double size = 0;
    double least_quality = 1;
    double quality_sum = 0;

    void add(const std::vector<ElementMeasure>& measures) {
        for (const ElementMeasure& measure : measures) {
            ++elements;
            invalid += measure.quality > flat_quality ? 0 : 1;
            size += measure.size;
            least_quality = std::min(least_quality, measure.quality);
            quality_sum += measure.quality;
        }
    }
};

/// Rounds away the noise of summing, in which builds and machines may differ.
double rounded(double number) {
    return parse_double(fmt::format("{:.10g}", number)).value_or(0);
}

json::object extent_values(int dimension, std::size_t nodes, const Totals& totals) {
    constexpr std::array<std::string_view, 4> size_names = {"", "length", "area", "volume"};

    json::object values = {
        {"dimension", dimension}, {"nodes", nodes}, {"elements", totals.elements}};
    if (dimension > 0) {
        values[size_names.at(dimension)] = rounded(totals.size);
    }
    return values;
}

using BlockMeasures = std::vector<std::vector<ElementMeasure>>;

json::object group_values(const GroupedMesh& mesh, const BlockMeasures& measures) {
    json::object values;
    for (const auto& [name, group] : mesh.groups) {
        Totals totals;
        for (const std::size_t block : group.blocks) {
            if (mesh.blocks[block].dimension() == group.dimension) {
                totals.add(measures[block]);
            }
        }
        values[name] = extent_values(group.dimension, mesh.nodes_of(group).size(), totals);
    }
    return values;
}

std::string flaw_of(const GroupedMesh& mesh, const Totals& totals) {
    if (mesh.dimension == 0) {
        return "Gmsh made no elements";
    }
    if (!mesh.empty_groups.empty()) {
        return fmt::format("the physical group '{}' is empty", mesh.empty_groups.front());
    }
    if (totals.invalid == 0) {
        return {};
    }
    return fmt::format(
        "Gmsh left {} of {} flat or inside out. Where a curved face is meshed coarsely, use a "
        "smaller size, or the option Mesh.HighOrderOptimize or Mesh.SecondOrderLinear",
        counted(totals.invalid, "element"), totals.elements);
}

void judge_mesh(const GroupedMesh& mesh, Verdict& verdict) {
    BlockMeasures measures;
    Totals totals;
    for (const ElementBlock& block : mesh.blocks) {
        measures.push_back(measure_block(mesh, block));
        if (block.dimension() == mesh.dimension) {
            totals.add(measures.back());
        }
    }

    const std::string flaw = flaw_of(mesh, totals);
    verdict.checks.push_back({.name = "elements", .passed = flaw.empty(), .message = flaw});
    if (!flaw.empty()) {
        return;
    }

    verdict.values = extent_values(mesh.dimension, mesh.points.size(), totals);
    verdict.values["min_quality"] = rounded(totals.least_quality);
    verdict.values["mean_quality"] =
        rounded(totals.quality_sum / static_cast<double>(totals.elements));
    verdict.values["groups"] = group_values(mesh, measures);
}

}  // namespace

Diagnosis diagnose(const CheckRequest& request) {
    std::vector<std::string> causes;
    for (const Path& log : {request.stderr_log, request.stdout_log}) {
        for_each_line(log, [&](std::string_view line) {
            const std::string_view cause = cause_in(line);
            if (!cause.empty() && causes.size() < most_messages) {
                causes.push_back(valid_utf8(shortened(cause, 300)));
            }
        });
    }
    return {fmt::to_string(fmt::join(causes, "; "))};
}

Verdict check(const CheckRequest& request) {
    const std::string errors = diagnose(request).message;
    Verdict verdict{.checks = {{.name = "no errors", .passed = errors.empty(), .message = errors}}};
    if (!errors.empty()) {
        return verdict;
    }

    const Format& format = format_of(request.parameters);
    const MappedFile msh(request.output(format.file == msh_file ? "mesh" : "msh"));
    const MappedFile mesh(request.output("mesh"));

    Check whole{.name = "mesh", .passed = true};
    check_reading(whole, msh_file, [&] { judge_mesh(read_msh(msh.bytes()), verdict); });
    check_reading(whole, format.file, [&] { require_whole_mesh(format, mesh.bytes()); });
    verdict.checks.push_back(whole);
    return with_format_checks(request, std::move(verdict));
}

}  // namespace tenon::gmsh
