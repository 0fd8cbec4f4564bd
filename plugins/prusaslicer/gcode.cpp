#include "gcode.hpp"

#include <cmath>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/byte_reader.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "toolpath.hpp"

namespace tenon::prusaslicer {
namespace {

struct Gcode {
    Toolpath toolpath;
    Settings totals;  ///< Such as "filament used [mm]".
    Settings settings;
};

Gcode read_gcode(const Path& location) {
    enum class Part { moves, settings, end };

    Gcode gcode;
    Part part = Part::moves;
    for_each_line(location, [&](std::string_view line) {
        if (line == "; prusaslicer_config = begin") {
            part = Part::settings;
        } else if (line == "; prusaslicer_config = end") {
            part = Part::end;
        } else if (line.starts_with("; ")) {
            add_setting(part == Part::settings ? gcode.settings : gcode.totals, line.substr(2));
        } else {
            gcode.toolpath.follow(line);
        }
    });

    if (part != Part::end) {
        throw_damaged("it does not end with PrusaSlicer's settings");
    }
    return gcode;
}

const std::string& stated(const Settings& comments, const std::string& name) {
    const auto found = comments.find(name);
    if (found == comments.end()) {
        throw_damaged(fmt::format("it does not state '{}'", name));
    }
    return found->second;
}

double rounded_to_hundredths(double number) {
    return std::round(number * 100) / 100;
}

/// Over all extruders.
double total(const Gcode& gcode, const std::string& name) {
    double sum = 0;
    for (const std::string_view share : split(stated(gcode.totals, name), ',')) {
        sum += number_in(share);
    }
    return rounded_to_hundredths(sum);
}

/// Null if the filament has no density or no price, which PrusaSlicer states as 0.
json::value total_if_known(const Gcode& gcode, const std::string& name) {
    const double sum = gcode.totals.contains(name) ? total(gcode, name) : 0;
    return sum > 0 ? normal_number(sum) : json::value();
}

/// From "1d 2h 3m 4s".
long seconds_in(std::string_view duration) {
    static const std::map<char, long> units = {{'d', 86400}, {'h', 3600}, {'m', 60}, {'s', 1}};

    long seconds = 0;
    for (const std::string_view part : split(duration, ' ')) {
        if (part.empty() || !units.contains(part.back())) {
            throw_damaged(fmt::format("'{}' is no printing time", valid_utf8(duration)));
        }
        seconds += integer_in(part.substr(0, part.size() - 1)) * units.at(part.back());
    }
    return seconds;
}

/// The stated length leaves custom G-code out. With several extruders it counts tool changes.
void require_stated_filament(const Gcode& gcode) {
    static const std::set<std::string> flavors_without_e = {"no-extrusion", "mach3", "machinekit"};

    const bool is_comparable =
        stated(gcode.settings, "extrusion_axis") == "E" &&
        !flavors_without_e.contains(stated(gcode.settings, "gcode_flavor")) &&
        stated(gcode.settings, "use_volumetric_e") == "0" &&
        stated(gcode.settings, "spiral_vase") == "0" &&
        split(stated(gcode.settings, "nozzle_diameter"), ',').size() == 1;

    double extruded = 0;
    for (const auto& feature : gcode.toolpath.extruded()) {
        extruded += feature.second;
    }

    const double length = total(gcode, "filament used [mm]");
    if (is_comparable && extruded < (0.99 * length) - 1) {
        throw_damaged(
            fmt::format("its moves use {:.2f} mm of filament instead of {}", extruded, length));
    }
}

json::object values_of(const Gcode& gcode) {
    json::object by_feature;
    for (const auto& [feature, length] : gcode.toolpath.extruded()) {
        by_feature[feature] = normal_number(rounded_to_hundredths(length));
    }

    return {{"time", seconds_in(stated(gcode.totals, "estimated printing time (normal mode)"))},
            {"filament_length", normal_number(total(gcode, "filament used [mm]"))},
            {"filament_volume", normal_number(total(gcode, "filament used [cm3]"))},
            {"filament_mass", total_if_known(gcode, "total filament used [g]")},
            {"filament_cost", total_if_known(gcode, "total filament cost")},
            {"filament_by_feature", by_feature},
            {"layers", gcode.toolpath.layers()},
            {"height", normal_number(gcode.toolpath.height())}};
}

/// PrusaSlicer's window warns of this, and its command line does not.
Check check_on_bed(const Gcode& gcode) {
    Extent bed;
    for (const std::string_view corner : split(stated(gcode.settings, "bed_shape"), ',')) {
        const std::vector<std::string_view> axes = split(corner, 'x');
        bed.add(number_in(axes.front()), number_in(axes.back()));
    }

    const Extent& print = gcode.toolpath.extent();
    if (print.left >= bed.left && print.right <= bed.right && print.front >= bed.front &&
        print.back <= bed.back) {
        return {.name = "bed", .passed = true};
    }

    const auto spans = [](const Extent& extent) {
        return fmt::format("X {:g} to {:g} and Y {:g} to {:g}", extent.left, extent.right,
                           extent.front, extent.back);
    };
    return {.name = "bed",
            .message = fmt::format("the print leaves the bed: it spans {}, and the bed {}",
                                   spans(print), spans(bed))};
}

}  // namespace

void copy_without_date(const Path& from, const Path& to) {
    const MappedFile source(from);
    const std::string_view bytes = source.bytes();
    const std::string_view first_line = bytes.substr(0, bytes.find('\n'));

    File copy = File::create(to, Access::writable);
    copy.write(first_line.substr(0, first_line.find(" on ")));
    copy.write(bytes.substr(first_line.size()));
    copy.close();
}

Verdict judge_gcode(const Path& location, const Settings& requested) {
    Verdict verdict;
    Check whole{.name = "gcode", .passed = true};

    check_reading(whole, "the G-code", [&] {
        const Gcode gcode = read_gcode(location);
        require_stated_filament(gcode);
        verdict.values = values_of(gcode);
        verdict.checks = {check_settings_taken(requested, gcode.settings), check_on_bed(gcode)};
    });

    verdict.checks.push_back(std::move(whole));
    return verdict;
}

}  // namespace tenon::prusaslicer
