#include "tenon/sdk/adaptor/formats/media_verdict.hpp"

#include <cmath>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/media_bytes.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

struct MeasuredMedia {
    MediaSummary summary;
    std::uint64_t bytes = 0;
};

/// macOS leaves a hidden companion beside a file, with the same extension.
bool is_named_as_font(const std::string& name) {
    return is_listed(lower_extension(name), ".ttf .otf") &&
           !Path(name).filename().string().starts_with('.');
}

/// A font starts with a list of its tables, each with an offset and a size.
void require_whole_font(std::string_view bytes) {
    using namespace media_detail;

    const std::string_view signature = bytes_at(bytes, 0, 4);
    if (is_listed(signature, "ttcf wOFF wOF2")) {
        return;
    }
    if (big_at(bytes, 0, 4) != 0x10000 && !is_listed(signature, "OTTO true")) {
        throw_damaged("it is not a font");
    }

    for (std::uint64_t table = 0; table < big_at(bytes, 4, 2); ++table) {
        const std::string_view entry = bytes_at(bytes, 12 + 16 * table, 16);
        bytes_at(bytes, big_at(entry, 8, 4), big_at(entry, 12, 4));
    }
}

MeasuredMedia measure_media_file(const std::string& name, const Path& location) {
    return {.summary = read_media_file(name, location), .bytes = status_of(location).identity.size};
}

MeasuredMedia measure_stills(const Path& directory) {
    MeasuredMedia all;
    for (const DirectoryEntry& entry : list_directory(directory)) {
        const MappedFile file(directory / entry.name);
        const MediaSummary still = read_still(file.bytes());

        all.bytes += file.bytes().size();
        if (all.summary.video) {
            ++all.summary.video->frames;
        } else {
            all.summary = still;
        }
    }
    return all;
}

/// Containers count in ticks, so further digits would be noise. Null for zero.
json::value rounded_or_null(double number, double steps_per_unit) {
    return number == 0 ? json::value()
                       : normal_number(std::round(number * steps_per_unit) / steps_per_unit);
}

void add_media_values(json::object& values, const MeasuredMedia& media) {
    const MediaSummary& summary = media.summary;
    for (const auto& [name, description] : media_value_descriptions()) {
        values[name] = nullptr;
    }

    values["duration"] = rounded_or_null(summary.duration, 1e6);
    values["size"] = static_cast<std::int64_t>(media.bytes);

    if (summary.audio) {
        values["codec"] = summary.audio->codec;
        values["audio_codec"] = summary.audio->codec;
        values["sample_rate"] = static_cast<std::int64_t>(summary.audio->sample_rate);
    }
    if (summary.video) {
        values["codec"] = summary.video->codec;
        values["frames"] = static_cast<std::int64_t>(summary.video->frames);
        values["frame_rate"] = rounded_or_null(summary.video->frame_rate, 1e3);
        values["width"] = static_cast<std::int64_t>(summary.video->size.width);
        values["height"] = static_cast<std::int64_t>(summary.video->size.height);
    }
}

bool has_frames_or_sound(const MediaSummary& summary) {
    return summary.video ? summary.video->frames > 0 : summary.audio && summary.duration > 0;
}

}  // namespace

MediaSummary read_media_file(const std::string& name, const Path& location) {
    static const std::map<std::string, MediaSummary (*)(std::string_view)> readers = {
        {".mp4", read_mp4},      {".mov", read_mp4},       {".m4a", read_mp4}, {".m4v", read_mp4},
        {".mkv", read_matroska}, {".webm", read_matroska}, {".wav", read_wav}, {".flac", read_flac},
        {".ogg", read_ogg},      {".opus", read_ogg},      {".mp3", read_mp3}, {".gif", read_gif},
        {".png", read_still},    {".jpg", read_still}};

    const auto reader = readers.find(lower_extension(name));
    if (reader == readers.end()) {
        throw_damaged("it is of no known format");
    }
    return reader->second(MappedFile(location).bytes());
}

std::map<std::string, std::string> media_value_descriptions() {
    return {{"duration", "In seconds, as the container records it. Null for pictures."},
            {"frames", "How many frames were written. Null without video."},
            {"frame_rate", "Frames per second, on average. Null for pictures and without video."},
            {"width", "In pixels. Null without video."},
            {"height", "In pixels. Null without video."},
            {"size", "In bytes."},
            {"codec", "Of the video, such as h264; without video, of the sound."},
            {"audio_codec", "Such as aac. Null without sound."},
            {"sample_rate", "In Hz. Null without sound."}};
}

Verdict judge_media(const OutputFile& output, Verdict verdict) {
    if (!has_passed(verdict)) {
        return verdict;
    }

    Check check{.name = "media", .passed = true};
    check_reading(check, output.path, [&] {
        const MeasuredMedia media = status_of(output.location).is_directory()
                                        ? measure_stills(output.location)
                                        : measure_media_file(output.path, output.location);
        add_media_values(verdict.values, media);

        if (!has_frames_or_sound(media.summary)) {
            check.passed = false;
            check.message = fmt::format("{} is empty: no frame or sound reached it", output.path);
        }
    });

    verdict.checks.push_back(std::move(check));
    return verdict;
}

void require_uncut_inputs(const StepRequest& request, const std::string& hint) {
    Check check{.passed = true};
    const auto read = [&](const std::string& name, const Path& location) {
        if (status_of(location).is_file()) {
            const auto require = is_named_as_font(name) ? require_whole_font : require_uncut_media;
            check_reading(check, valid_utf8(name), [&] { require(MappedFile(location).bytes()); });
        }
    };

    for (const InputFile& input : request.inputs) {
        const std::string name = input.source.value_or(input.name);
        const Path& location = input.location.value();
        if (!status_of(location).is_directory()) {
            read(name, location);
            continue;
        }
        for (const DirectoryEntry& entry : list_below(location)) {
            read(name + '/' + entry.name, location / entry.name);
        }
    }

    if (!check.passed) {
        throw Error("INVALID_SOURCE", check.message, hint);
    }
}

}  // namespace tenon
