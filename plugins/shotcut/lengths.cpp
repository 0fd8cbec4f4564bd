#include "lengths.hpp"

#include <algorithm>
#include <map>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "project.hpp"
#include "references.hpp"
#include "tenon/sdk/adaptor/formats/media_verdict.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::shotcut {
namespace {

/// Of a number of frames, or of "hours:minutes:seconds". Zero if it cannot be told.
double seconds_of(std::string_view time, double rate) {
    const std::vector<std::string_view> parts = split(time, ':');
    const auto number = [&](std::size_t index) { return parse_double(parts[index]).value_or(0); };

    if (parts.size() >= 3) {
        return 3600 * number(0) + 60 * number(1) + number(2);
    }
    return parts.size() == 1 && rate > 0 ? number(0) / rate : 0;
}

/// A producer's id -> the latest time in it that is shown.
std::map<std::string_view, double> latest_uses(const pugi::xml_document& project) {
    const double rate = frame_rate_of(project);

    std::map<std::string_view, double> uses;
    for (const pugi::xpath_node& found : project.select_nodes("//entry | //track")) {
        double& latest = uses[found.node().attribute("producer").value()];
        latest = std::max({latest, seconds_of(found.node().attribute("in").value(), rate),
                           seconds_of(found.node().attribute("out").value(), rate)});
    }
    return uses;
}

/// Zero if it cannot be told. Other programs write forms that the readers do not know.
double clip_seconds(const Path& file) {
    // A GIF may loop.
    if (boost::iends_with(file.string(), ".gif") || !status_of(file).is_file()) {
        return 0;
    }

    try {
        const MediaSummary media = read_media_file(file.string(), file);
        return !media.video || media.video->frames > 0 ? media.duration : 0;
    } catch (const Error&) {
        return 0;
    }
}

bool plays_at_own_speed(const Reference& reference) {
    return reference.property == "resource" && reference.service.is_producer() &&
           reference.service.kind() != "timewarp" && reference.service.get("eof") != "loop" &&
           reference.service.element().child("link").empty();
}

}  // namespace

void require_long_enough_clips(const pugi::xml_document& project, const Path& step_directory,
                               const std::string& pointer) {
    // MLT takes a clip's length from FFmpeg, which need not agree with the container's header.
    constexpr double tolerance = 0.25;

    std::map<std::string_view, double> by_producer = latest_uses(project);
    std::map<std::string, double> by_clip;
    for (const Reference& reference : references_in(project)) {
        if (plays_at_own_speed(reference)) {
            double& latest = by_clip[reference.path];
            latest = std::max(latest, by_producer[reference.service.get("id")]);
        }
    }

    for (const auto& [clip, latest] : by_clip) {
        const double seconds = clip_seconds(step_directory / clip);
        if (seconds > 0 && latest > seconds + tolerance) {
            refuse_parameter(pointer, fmt::format("{} lasts {:g} s, and is used at {:g} s",
                                                  valid_utf8(clip), seconds, latest));
        }
    }
}

}  // namespace tenon::shotcut
