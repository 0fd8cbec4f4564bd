#include "check.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/adaptor/fonts.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/picture.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::inkscape {
namespace {

/// Sound drawings get warnings too, and nothing marks an error but its wording.
bool is_error(std::string_view line) {
    constexpr std::array starts = {"InkscapeApplication::",
                                   "InkFileExport",
                                   "Pixbuf::",
                                   "ink_file_",
                                   "action:",
                                   "select_",
                                   "selection_",
                                   "object_",
                                   "transform_",
                                   "query_",
                                   "what: ",
                                   "Traceback",
                                   "Script Error"};
    constexpr std::array parts = {"parser error",  "internal error", "Can't get document",
                                  "Failed to add", "Failed to save", "Failed to export"};

    return std::ranges::any_of(starts, [&](const char* text) { return line.starts_with(text); }) ||
           std::ranges::any_of(parts,
                               [&](const char* text) { return boost::contains(line, text); });
}

struct Bounds {
    std::string id;
    json::object box;
};

/// "id,x,y,width,height", where the id may hold commas.
std::optional<Bounds> parse_bounds(std::string_view line) {
    std::array<json::value, 4> numbers;
    for (std::size_t left = numbers.size(); left > 0; --left) {
        const std::size_t comma = line.rfind(',');
        const std::optional<json::value> parsed = parse_number(line.substr(comma + 1));
        if (comma == std::string_view::npos || !parsed) {
            return std::nullopt;
        }
        numbers.at(left - 1) = *parsed;
        line = line.substr(0, comma);
    }

    return Bounds{
        .id = valid_utf8(line),
        .box = {
            {"x", numbers[0]}, {"y", numbers[1]}, {"width", numbers[2]}, {"height", numbers[3]}}};
}

/// The root comes first.
void add_bounds(json::object& values, const CheckRequest& request) {
    const json::value* measured = request.parameters.if_contains("measure");

    json::value extent;
    json::object bounds;
    for (const json::value& id : measured == nullptr ? json::array() : measured->as_array()) {
        bounds[id.as_string()] = nullptr;
    }

    for_each_line(request.stdout_log, [&](std::string_view line) {
        const std::optional<Bounds> found = parse_bounds(line);
        if (found && extent.is_null()) {
            extent = found->box;
        }
        if (found && (measured == nullptr || bounds.contains(found->id))) {
            bounds[found->id] = found->box;
        }
    });

    values["extent"] = std::move(extent);
    values["bounds"] = std::move(bounds);
}

void add_picture_size(json::object& values, const CheckRequest& request) {
    values["width"] = nullptr;
    values["height"] = nullptr;

    if (std::ranges::count(request.outputs, "png", &OutputFile::name) > 0) {
        const PictureSize size = read_png_size(MappedFile(request.output("png")).bytes());
        values["width"] = static_cast<std::int64_t>(size.width);
        values["height"] = static_cast<std::int64_t>(size.height);
    }
}

}  // namespace

Diagnosis diagnose(const CheckRequest& request) {
    constexpr std::size_t most_lines = 5;

    const std::string missing_font = missing_font_message(
        request, "give it below fonts/ in `files`, or set `missing_fonts: replace`");
    if (!missing_font.empty()) {
        return {missing_font};
    }

    std::vector<std::string> errors;
    for_each_line(request.stderr_log, [&](std::string_view line) {
        if (errors.size() < most_lines && is_error(line)) {
            errors.push_back(valid_utf8(line));
        }
    });
    return {fmt::to_string(fmt::join(errors, "\n"))};
}

Verdict check(const CheckRequest& request) {
    const std::string errors = diagnose(request).message;
    Verdict verdict = with_format_checks(
        request, {.checks = {{.name = "log", .passed = errors.empty(), .message = errors}}});

    if (has_passed(verdict)) {
        add_picture_size(verdict.values, request);
        add_bounds(verdict.values, request);
    }
    return verdict;
}

}  // namespace tenon::inkscape
