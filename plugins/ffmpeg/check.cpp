#include "check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "inputs.hpp"
#include "log.hpp"
#include "tenon/sdk/adaptor/fonts.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/media_verdict.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::ffmpeg {
namespace {

std::string joined_lines(const std::vector<std::string>& lines) {
    return fmt::to_string(fmt::join(lines, "\n"));
}

/// Options for the sound of a silent clip are no mistake, so that one node can take any clip.
Check check_options(const Log& log, const json::object& fields, const json::object& values) {
    const auto is_for_absent = [&](const std::string& name, const char* field, const char* value) {
        const json::value* found = values.if_contains(value);
        return fields.at(field).is_object() && fields.at(field).get_object().contains(name) &&
               found != nullptr && found->is_null();
    };

    for (const std::string& name : log.unused_options) {
        if (!is_for_absent(name, "audio", "audio_codec") &&
            !is_for_absent(name, "video", "width")) {
            return {.name = "options",
                    .message = fmt::format("the option '{}' has not been used for any stream: it "
                                           "belongs to another encoder",
                                           name)};
        }
    }
    return {.name = "options", .passed = true};
}

/// Of several streams of one kind FFmpeg takes the best, and drops the others. With `map`, the
/// choice is the user's.
Check check_streams(const Log& log, const json::object& fields) {
    const std::vector<std::string> names = input_names(fields);
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (fields.at("map").as_array().empty() &&
            !log.used_inputs.contains(std::to_string(index))) {
            return {
                .name = "streams",
                .message = fmt::format("nothing of input {}, {}, has been used: join the inputs "
                                       "in `filters`, or choose their streams with `map`",
                                       index, names[index])};
        }
    }
    return {.name = "streams", .passed = true};
}

/// Nothing in a directory of pictures tells that the last ones are missing.
Check check_sequence(const Log& log, const OutputFile& output) {
    Check check{.name = "frames", .passed = true};
    check_reading(check, output.path, [&] {
        require_count("frame", list_directory(output.location).size(), log.frames);
    });
    return check;
}

}  // namespace

std::map<std::string, std::string> value_descriptions() {
    std::map<std::string, std::string> values = media_value_descriptions();
    values.insert({{"psnr", "From the filter psnr: the average in dB. Null if the two are equal."},
                   {"ssim", "From the filter ssim: the mean over all planes, up to 1."},
                   {"mean_volume", "From the filter volumedetect, in dB."},
                   {"max_volume", "From the filter volumedetect, in dB."}});
    return values;
}

Diagnosis diagnose(const CheckRequest& request) {
    const std::string missing_font =
        missing_font_message(request, "name another, or give a `fontfile` in `files`");
    if (!missing_font.empty()) {
        return {missing_font};
    }

    Log log = read_log(request);
    log.damage.insert(log.damage.end(), log.errors.begin(), log.errors.end());
    return {joined_lines(log.damage)};
}

Verdict check(const CheckRequest& request) {
    const json::object& fields = request.parameters;
    const Log log = read_log(request);

    Verdict verdict{.values = log.measures};
    if (fields.at("damaged_input") == "fail") {
        const std::string message =
            fmt::format("an input is damaged; {}\n{}", damage_hint, joined_lines(log.damage));
        verdict.checks.push_back({"inputs", log.damage.empty(), log.damage.empty() ? "" : message});
    }
    verdict.checks.push_back({"log", log.errors.empty(), joined_lines(log.errors)});

    if (!request.outputs.empty()) {
        verdict = judge_media(request.outputs.at(0), std::move(verdict));
    }
    if (!has_passed(verdict)) {
        return verdict;
    }

    verdict.checks.push_back(check_options(log, fields, verdict.values));
    verdict.checks.push_back(check_streams(log, fields));
    if (fields.at("sequence").as_bool()) {
        verdict.checks.push_back(check_sequence(log, request.outputs.at(0)));
    }

    for (const auto& [name, description] : value_descriptions()) {
        verdict.values.emplace(name, nullptr);
    }
    return verdict;
}

}  // namespace tenon::ffmpeg
