#include "container.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "plain_value.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ffmpeg {
namespace {

/// Those that leave a file which `check` can read.
std::vector<std::string> container_options(std::string_view format) {
    static const std::map<std::string_view, std::string_view> by_formats = {
        {"mp4 mov m4a",
         "brand movflags movie_timescale use_editlist video_track_timescale write_tmcd"},
        {"mkv webm",
         "cluster_size_limit cluster_time_limit cues_to_front default_mode reserve_index_space"},
        {"gif", "final_delay loop"},
        {"png jpg", "start_number"},
        {"wav", "write_bext write_peak"},
        {"mp3", "id3v2_version write_id3v1"},
        {"ogg opus", "page_duration"}};

    std::vector<std::string> names = {"avoid_negative_ts", "max_interleave_delta", "strict"};
    for (const auto& [formats, options] : by_formats) {
        if (is_listed(format, formats)) {
            const std::vector<std::string_view> own = split(options, ' ');
            names.insert(names.end(), own.begin(), own.end());
        }
    }
    return names;
}

/// FFmpeg drops any other tag without a word. Nothing for a format that keeps every tag.
std::optional<std::string_view> kept_tags(const json::object& fields, std::string_view format) {
    constexpr std::string_view mp4_tags =
        "album album_artist artist comment compilation composer copyright creation_time date "
        "description disc encoding_tool episode_id episode_sort genre grouping keywords location "
        "lyrics media_type network season_number show synopsis timecode title track";
    constexpr std::string_view mov_tags =
        "album artist author comment copyright creation_time date description genre keywords "
        "location make model timecode title";
    constexpr std::string_view wav_tags =
        "album artist comment copyright date encoded_by genre language timecode title track";

    const json::value* flags = fields.at("container").as_object().if_contains("movflags");
    if (is_listed(format, "mkv webm flac mp3 ogg opus") ||
        (flags != nullptr && holds_any(option_text(*flags), "use_metadata_tags"))) {
        return std::nullopt;
    }

    if (is_listed(format, "mp4 m4a")) {
        return mp4_tags;
    }
    if (format == "mov") {
        return mov_tags;
    }
    return format == "wav" ? wav_tags : "";
}

}  // namespace

void require_container_options(const json::object& container, std::string_view format) {
    const std::vector<std::string> known = container_options(format);
    for (const json::key_value_pair& option : container) {
        const std::string_view name = option.key();
        const std::string pointer = "/container" + pointer_step(name);
        if (std::ranges::count(known, name) == 0) {
            refuse_parameter(pointer, fmt::format("{} takes no option '{}' here", format, name),
                             choices_hint(name, known));
        }

        if (name == "movflags" &&
            holds_any(option_text(option.value()), "frag empty_moov delay_moov dash cmaf isml")) {
            refuse_parameter(pointer, "a fragmented file cannot be checked",
                             "write it with a tenon.command/1 node");
        }
    }
}

std::vector<std::string> metadata_arguments(const json::object& fields, std::string_view format) {
    const std::optional<std::string_view> kept = kept_tags(fields, format);

    std::vector<std::string> arguments;
    for (const json::key_value_pair& tag : fields.at("metadata").as_object()) {
        const std::string name(tag.key());
        if (kept && !is_listed(boost::to_lower_copy(name), *kept)) {
            refuse_parameter("/metadata" + pointer_step(name),
                             fmt::format("{} cannot hold the tag '{}'", format, name),
                             "mkv holds any, as do mp4 and mov with `container: {movflags: "
                             "use_metadata_tags}`");
        }
        arguments.insert(arguments.end(), {"-metadata", name + '=' + option_text(tag.value())});
    }
    return arguments;
}

}  // namespace tenon::ffmpeg
