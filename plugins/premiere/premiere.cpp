// tenon.premiere/1: the sequences and clips of a project, read without Premiere.

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedded.hpp"
#include "expectations.hpp"
#include "project.hpp"
#include "tables.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"
#include "timecode.hpp"

namespace tenon::premiere {
namespace {

constexpr const char* timeline_output = "timeline";
constexpr const char* timeline_file = "timeline.json";

const std::map<std::string, std::string> value_descriptions = {
    {"sequences", "The names of the sequences that were read"},
    {"video_clips", "How many the sequences have, disabled ones included"},
    {"audio_clips", "How many the sequences have, disabled ones included"},
    {"transitions", "How many the sequences have"},
    {"markers", "How many the sequences have"},
    {"gaps", "How many stretches of the sequences show no clip"},
    {"media", "The paths of the files that the sequences use"},
    {"offline_media", "How many of `media` were offline when the project was saved"},
    {"duration", "In seconds, to the end of the last clip. Null unless one sequence was read"},
    {"frames", "The duration in frames. Null unless one sequence was read"},
    {"frame_rate", "In frames a second. Null unless one sequence was read"},
    {"width", "In pixels. Null unless one sequence was read"},
    {"height", "In pixels. Null unless one sequence was read"}};

struct Fields {
    std::optional<std::string> sequence;
    std::optional<Expectations> expect;
};

BOOST_DESCRIBE_STRUCT(Fields, (), (sequence, expect))

std::vector<std::string> unmet_in(const Timeline& timeline, const Fields& fields) {
    if (!fields.expect) {
        return {};
    }
    if (timeline.sequences.size() != 1) {
        refuse_parameter("/expect",
                         fmt::format("the project has {}, and this is about one",
                                     counted(timeline.sequences.size(), "sequence")),
                         "name it in 'sequence'");
    }
    return unmet_expectations(timeline.sequences.front(), *fields.expect);
}

Plan plan(const PlanRequest& /*request*/) {
    Plan plan{.outputs = {{timeline_output, timeline_file, ContentKind::file}}, .has_values = true};
    for (const CsvFile& table : csv_files({})) {
        plan.outputs.push_back({table.name, table.path(), ContentKind::file});
    }
    return plan;
}

FoundSources sources(const SourcesRequest& request) {
    const auto fields = from_json<Fields>(request.parameters);

    // Only for what it refuses: an expectation that is not met fails the case, in `check`.
    read_native_file(request.parameters, request.inputs, "project", [&](std::string_view bytes) {
        unmet_in(read_project(bytes, fields.sequence), fields);
    });
    return {.value_names = declared_names(value_descriptions)};
}

void execute(const StepRequest& request) {
    read_native_file(request.parameters, request.inputs, "project", [&](std::string_view bytes) {
        const Timeline timeline =
            read_project(bytes, from_json<Fields>(request.parameters).sequence);

        write_step_file(request.directory, timeline_file, record_text(timeline, 6));
        for (const CsvFile& table : csv_files(timeline)) {
            write_step_file(request.directory, table.path(), table.text);
        }
    });
}

Check check_tables(const CheckRequest& request, const Timeline& timeline) {
    Check check{.name = "tables", .passed = true};
    for (const CsvFile& table : csv_files(timeline)) {
        check_reading(check, table.path(), [&] {
            if (read_file(request.output(table.name)) != table.text) {
                throw_damaged(fmt::format("it is not what {} gives", timeline_file));
            }
        });
    }
    return check;
}

Check check_expectations(const Timeline& timeline, const Fields& fields) {
    constexpr std::size_t most_shown = 5;

    std::vector<std::string> unmet = unmet_in(timeline, fields);
    if (unmet.size() > most_shown) {
        const std::size_t others = unmet.size() - most_shown;
        unmet.resize(most_shown);
        unmet.push_back(fmt::format("and {} more", others));
    }
    return {.name = "expect",
            .passed = unmet.empty(),
            .message = fmt::to_string(fmt::join(unmet, "; "))};
}

void add_totals(json::object& values, const Timeline& timeline) {
    std::map<std::string, std::int64_t> totals = {{"video_clips", 0}, {"audio_clips", 0},
                                                  {"transitions", 0}, {"markers", 0},
                                                  {"gaps", 0},        {"offline_media", 0}};

    json::array names;
    for (const Sequence& sequence : timeline.sequences) {
        names.emplace_back(sequence.name);
        totals["markers"] += std::ssize(sequence.markers);
        totals["gaps"] += std::ssize(sequence.gaps);
        for (const Track& track : sequence.tracks) {
            totals[track.is_video() ? "video_clips" : "audio_clips"] += std::ssize(track.clips);
            totals["transitions"] += std::ssize(track.transitions);
        }
    }

    json::array paths;
    for (const Media& media : timeline.media) {
        if (media.clips > 0) {
            paths.emplace_back(media.path);
            totals["offline_media"] += media.offline ? 1 : 0;
        }
    }

    values["sequences"] = std::move(names);
    values["media"] = std::move(paths);
    for (const auto& [name, total] : totals) {
        values[name] = total;
    }
}

json::object values_of(const Timeline& timeline) {
    json::object values;
    for (const std::string& name : declared_names(value_descriptions)) {
        values[name] = nullptr;
    }
    add_totals(values, timeline);

    if (timeline.sequences.size() == 1) {
        const Sequence& sequence = timeline.sequences.front();
        values["duration"] = normal_number(sequence.duration.seconds);
        values["frames"] = frames_in(sequence, sequence.duration);
        values["frame_rate"] = normal_number(sequence.frame_rate);
        values["width"] = sequence.width;
        values["height"] = sequence.height;
    }
    return values;
}

Verdict check(const CheckRequest& request) {
    Timeline timeline;
    Check reading{.name = timeline_output, .passed = true};
    check_reading(reading, timeline_file, [&] {
        const std::string text = read_file(request.output(timeline_output));
        timeline = from_json<Timeline>(parse_json_or_damaged(text));
    });

    if (!reading.passed) {
        return {.checks = {reading}};
    }
    return {.checks = {reading, check_tables(request, timeline),
                       check_expectations(timeline, from_json<Fields>(request.parameters))},
            .values = values_of(timeline)};
}

RouteDeclaration declaration() {
    return {
        .route = "tenon.premiere/1",
        .provider = "premiere",
        .summary = "Lists a Premiere Pro project's sequences and clips, and checks their timing",
        .outputs = {{timeline_output,
                     "JSON: each sequence with its tracks, clips, transitions, markers and "
                     "gaps, and the media. Each time is in ticks and in seconds"},
                    {"sequences", "CSV: size, frame rate, duration and first timecode"},
                    {"clips",
                     "CSV: track, place in seconds and timecode, source, in and out points, "
                     "speed and effects"},
                    {"markers", "CSV: the sequences' markers"},
                    {"media", "CSV: every file of the project, and how many clips use it"}},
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
}  // namespace tenon::premiere

TENON_PLUGIN("premiere", "1.0", tenon::premiere::adaptor())
