#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/sdk/json.hpp"
#include "timeline.hpp"

// The field `expect`, as schema.json describes it. A time is seconds or a timecode.

namespace tenon::premiere {

struct ExpectedClip {
    std::optional<std::string> name;
    std::optional<std::string> source;
    std::optional<std::string> track;
    std::optional<json::value> start;
    std::optional<json::value> end;
    std::optional<json::value> duration;
    std::optional<json::value> source_in;
};

BOOST_DESCRIBE_STRUCT(ExpectedClip, (), (name, source, track, start, end, duration, source_in))

struct Expectations {
    std::optional<json::value> duration;
    std::optional<double> frame_rate;
    std::optional<int> width;
    std::optional<int> height;
    std::vector<ExpectedClip> clips;
    bool other_clips = true;
    double tolerance = 0.5;  ///< In frames.
};

BOOST_DESCRIBE_STRUCT(Expectations, (),
                      (duration, frame_rate, width, height, clips, other_clips, tolerance))

/// A sentence for each expectation that the sequence does not meet. A timecode that its counting
/// does not have is INVALID_VALUE.
std::vector<std::string> unmet_expectations(const Sequence& sequence, const Expectations& expected);

}  // namespace tenon::premiere
