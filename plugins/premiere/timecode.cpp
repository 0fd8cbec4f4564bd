// Drop-frame timecode keeps up with the clock at 29.97 frames a second by skipping the labels :00
// and :01 at the start of each minute but every tenth. At 59.94 it skips four.

#include "timecode.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

namespace tenon::premiere {
namespace {

std::int64_t labels_per_second(const Sequence& sequence) {
    return std::lround(std::clamp(sequence.frame_rate, 1.0, 1000.0));
}

std::int64_t skipped_labels(const Sequence& sequence) {
    return sequence.drop_frame ? labels_per_second(sequence) / 15 : 0;
}

}  // namespace

std::int64_t frames_in(const Sequence& sequence, const Time& time) {
    return std::llround(std::clamp(time.seconds * sequence.frame_rate, -1e15, 1e15));
}

std::string timecode_of(const Sequence& sequence, std::int64_t frames) {
    if (frames < 0) {
        return '-' + timecode_of(sequence, -frames);
    }

    const std::int64_t rate = labels_per_second(sequence);
    const std::int64_t skipped = skipped_labels(sequence);
    const std::int64_t short_minute = 60 * rate - skipped;
    const std::int64_t ten_minutes = 10 * short_minute + skipped;

    const std::int64_t further = std::max<std::int64_t>(frames % ten_minutes - skipped, 0);
    const std::int64_t skips = 9 * (frames / ten_minutes) + further / short_minute;
    const std::int64_t label = frames + skips * skipped;

    const std::int64_t seconds = label / rate;
    return fmt::format("{1:02}{0}{2:02}{0}{3:02}{0}{4:02}", sequence.drop_frame ? ';' : ':',
                       seconds / 3600, seconds / 60 % 60, seconds % 60, label % rate);
}

std::optional<std::int64_t> frames_of(const Sequence& sequence, std::string_view timecode) {
    std::array<std::uint16_t, 4> parts{};
    for (std::uint16_t& part : parts) {
        const std::string_view digits = timecode.substr(0, timecode.find_first_of(":;"));
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), part);
        if (error != std::errc() || end != digits.end()) {
            return std::nullopt;
        }
        timecode.remove_prefix(std::min(digits.size() + 1, timecode.size()));
    }

    const auto [hour, minute, second, frame] = parts;
    const std::int64_t rate = labels_per_second(sequence);
    const std::int64_t skipped = skipped_labels(sequence);
    const bool is_skipped = second == 0 && minute % 10 != 0 && frame < skipped;
    if (!timecode.empty() || minute >= 60 || second >= 60 || frame >= rate || is_skipped) {
        return std::nullopt;
    }

    const std::int64_t minutes = 60L * hour + minute;
    return (60 * minutes + second) * rate + frame - skipped * (minutes - minutes / 10);
}

std::string timecode_at(const Sequence& sequence, const Time& place) {
    return timecode_of(sequence,
                       frames_in(sequence, sequence.zero_point) + frames_in(sequence, place));
}

}  // namespace tenon::premiere
