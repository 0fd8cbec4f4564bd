#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "timeline.hpp"

namespace tenon::premiere {

/// The nearest whole number of the sequence's frames.
std::int64_t frames_in(const Sequence& sequence, const Time& time);

/// Hours, minutes, seconds and frames: "01:00:02:12", or "01;00;02;12" in drop-frame counting.
std::string timecode_of(const Sequence& sequence, std::int64_t frames);

/// Takes either separator. Nothing for a timecode that the sequence's counting does not have.
std::optional<std::int64_t> frames_of(const Sequence& sequence, std::string_view timecode);

/// The timecode that Premiere shows at a place in the sequence.
std::string timecode_at(const Sequence& sequence, const Time& place);

}  // namespace tenon::premiere
