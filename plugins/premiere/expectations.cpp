#include "expectations.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "timecode.hpp"

namespace tenon::premiere {
namespace {

/// Lets 29.97 stand for 30000/1001, and not for 30.
constexpr double frame_rate_tolerance = 0.005;

/// Far less than a frame, and more than the rounding of seconds.
constexpr double rounding_in_frames = 1e-6;

/// Only a place's timecode starts at the sequence's zero point.
enum class Measure { place, length };

using Sentences = std::vector<std::string>;

/// Whether `wanted` is the whole path or its last parts, with either kind of slash.
bool is_same_source(std::string path, std::string wanted) {
    std::ranges::replace(path, '\\', '/');
    std::ranges::replace(wanted, '\\', '/');
    return path == wanted || path.ends_with('/' + wanted);
}

bool is_meant(const ExpectedClip& wanted, const Clip& clip) {
    return clip.enabled && (!wanted.name || clip.name == *wanted.name) &&
           (!wanted.source || is_same_source(clip.source, *wanted.source));
}

class Comparison {
public:
    Comparison(const Sequence& sequence, const Expectations& expected)
        : sequence_(sequence), expected_(expected) {}

    Sentences unmet() {
        compare_sequence();
        for (std::size_t index = 0; index < expected_.clips.size(); ++index) {
            look_for(expected_.clips[index], fmt::format("/expect/clips/{}", index));
        }
        if (!expected_.other_clips) {
            note_other_clips();
        }
        return std::move(unmet_);
    }

private:
    double seconds_of(const json::value& time, Measure measure, const std::string& pointer) const {
        if (time.is_number()) {
            return time.to_number<double>();
        }

        const std::optional<std::int64_t> frames = frames_of(sequence_, time.as_string());
        if (!frames) {
            refuse_parameter(
                pointer,
                fmt::format("{} is no {}timecode at {:.5g} frames a second", compact_json(time),
                            sequence_.drop_frame ? "drop-frame " : "", sequence_.frame_rate));
        }
        const std::int64_t origin =
            measure == Measure::place ? frames_in(sequence_, sequence_.zero_point) : 0;
        return static_cast<double>(*frames - origin) / sequence_.frame_rate;
    }

    /// Adds "<key> is <found> instead of <wanted>", both in the form that the user wrote.
    void compare_time(Sentences& differences, const std::string& parent, std::string_view key,
                      const Time& found, const std::optional<json::value>& wanted,
                      Measure measure) const {
        if (!wanted) {
            return;
        }
        const double seconds = seconds_of(*wanted, measure, parent + pointer_step(key));
        const double frames_apart = std::abs(found.seconds - seconds) * sequence_.frame_rate;
        if (frames_apart <= expected_.tolerance + rounding_in_frames) {
            return;
        }

        if (wanted->is_number()) {
            differences.push_back(fmt::format("{} is {:.9g} s instead of {} s", key, found.seconds,
                                              number_text(*wanted)));
            return;
        }
        const std::string shown = measure == Measure::place
                                      ? timecode_at(sequence_, found)
                                      : timecode_of(sequence_, frames_in(sequence_, found));
        differences.push_back(
            fmt::format("{} is {} instead of {}", key, shown, wanted->get_string().c_str()));
    }

    void compare_number(std::string_view key, double found, std::optional<double> wanted) {
        if (wanted && std::abs(found - *wanted) > frame_rate_tolerance) {
            unmet_.push_back(fmt::format("{} is {:.6g} instead of {}", key, found, *wanted));
        }
    }

    void compare_sequence() {
        compare_time(unmet_, "/expect", "duration", sequence_.duration, expected_.duration,
                     Measure::length);
        compare_number("frame_rate", sequence_.frame_rate, expected_.frame_rate);
        compare_number("width", sequence_.width, expected_.width);
        compare_number("height", sequence_.height, expected_.height);
    }

    Sentences differences_of(const Track& track, const Clip& clip, const ExpectedClip& wanted,
                             const std::string& pointer) const {
        Sentences differences;
        if (wanted.track && track.id != *wanted.track) {
            differences.push_back(
                fmt::format("track is {} instead of {}", track.id, *wanted.track));
        }

        compare_time(differences, pointer, "start", clip.start, wanted.start, Measure::place);
        compare_time(differences, pointer, "end", clip.end, wanted.end, Measure::place);
        compare_time(differences, pointer, "duration", clip.duration, wanted.duration,
                     Measure::length);
        compare_time(differences, pointer, "source_in", clip.source_in, wanted.source_in,
                     Measure::length);
        return differences;
    }

    /// Of the clips that are meant, the one that differs in the fewest ways is reported.
    void look_for(const ExpectedClip& wanted, const std::string& pointer) {
        std::optional<Sentences> nearest;
        for (const Track& track : sequence_.tracks) {
            for (const Clip& clip : track.clips) {
                if (!is_meant(wanted, clip)) {
                    continue;
                }

                Sentences differences = differences_of(track, clip, wanted, pointer);
                if (differences.empty()) {
                    matched_.insert(&clip);
                }
                if (!nearest || differences.size() < nearest->size()) {
                    nearest = std::move(differences);
                }
            }
        }

        const std::string label = wanted.name.value_or(wanted.source.value_or(""));
        if (!nearest) {
            unmet_.push_back(fmt::format("there is no enabled clip '{}'", label));
        } else if (!nearest->empty()) {
            unmet_.push_back(
                fmt::format("for the clip '{}', {}", label, fmt::join(*nearest, ", ")));
        }
    }

    void note_other_clips() {
        for (const Track& track : sequence_.tracks) {
            for (const Clip& clip : track.clips) {
                if (clip.enabled && !matched_.contains(&clip)) {
                    unmet_.push_back(fmt::format("the clip '{}' on {} at {} is not expected",
                                                 clip.name, track.id,
                                                 timecode_at(sequence_, clip.start)));
                }
            }
        }
    }

    const Sequence& sequence_;
    const Expectations& expected_;
    std::set<const Clip*> matched_;
    Sentences unmet_;
};

}  // namespace

std::vector<std::string> unmet_expectations(const Sequence& sequence,
                                            const Expectations& expected) {
    return Comparison(sequence, expected).unmet();
}

}  // namespace tenon::premiere
