#include "check.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cuts.hpp"
#include "tenon/sdk/adaptor/fonts.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/media_verdict.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::shotcut {
namespace {

/// The log shows no levels, and good renders leave warnings in it.
bool is_error(std::string_view line) {
    constexpr std::array phrases = {
        "failed to load",   "failed to allocate",    "requires a X11",
        "parse error",      "parse fatal",           "unrecognised - ignoring",
        "unable to encode", "could not open",        "could not write",
        "error with",       "error writing",         "error setting",
        "invalid preset",   "invalid profile",       "error while decoding",
        "invalid nal",      "partial file",          "ended prematurely",
        "packet corrupt",   "cannot init",           "not supported",
        "only vp8",         "unable to parse option"};
    return std::ranges::any_of(phrases,
                               [&](const char* phrase) { return boost::icontains(line, phrase); });
}

/// "[h264 @ 0x55d0] text" -> "[h264] text".
std::string without_address(std::string line) {
    const std::size_t address = line.find(" 0x");
    const std::size_t end = line.find(']');
    if (address < end && end != std::string::npos) {
        const std::size_t start = line.find(' ');
        line.erase(start, end - start);
    }
    return line;
}

std::optional<std::int64_t> expected_frames(const json::object& fields) {
    if (const json::value* range = fields.if_contains("range")) {
        return range->at(1).to_number<std::int64_t>() - range->at(0).to_number<std::int64_t>() + 1;
    }
    return fields.contains("cuts") ? frames_of_cuts(fields) : std::nullopt;
}

/// melt quietly shortens what runs past an end.
Check check_length(const json::object& fields, const json::value& frames) {
    const std::optional<std::int64_t> expected = expected_frames(fields);
    if (frames.is_null()) {
        return {.name = "length", .message = "the video has no picture"};
    }
    if (!expected || frames == *expected) {
        return {.name = "length", .passed = true};
    }

    const char* cause = fields.contains("cuts") ? "a cut runs past the end of its clip"
                                                : "the range runs past the end of the project";
    return {.name = "length",
            .message =
                fmt::format("the video has {} instead of {}: {}",
                            counted(frames.to_number<std::size_t>(), "frame"), *expected, cause)};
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
            std::string error = without_address(valid_utf8(trimmed(line)));
            if (std::ranges::count(errors, error) == 0) {
                errors.push_back(std::move(error));
            }
        }
    });

    std::string message = fmt::to_string(fmt::join(errors, "\n"));
    if (boost::contains(message, "\"frei0r.")) {
        message += "\nShotcut's frei0r effects are in the package frei0r-plugins";
    }
    return {message};
}

Verdict check(const CheckRequest& request) {
    const std::string errors = diagnose(request).message;
    const auto video = std::ranges::find(request.outputs, "video", &OutputFile::name);

    Verdict verdict{.checks = {{.name = "log", .passed = errors.empty(), .message = errors}}};
    verdict = with_format_checks(request, judge_media(*video, std::move(verdict)));
    if (has_passed(verdict)) {
        verdict.checks.push_back(check_length(request.parameters, verdict.values.at("frames")));
    }
    return verdict;
}

}  // namespace tenon::shotcut
