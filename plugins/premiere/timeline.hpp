#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <boost/describe.hpp>

// What is read from a project. timeline.json is this, field for field.

namespace tenon::premiere {

/// Premiere's unit of time. Every common frame and sample lasts a whole number of them.
constexpr std::int64_t ticks_per_second = 254'016'000'000;

struct Time {
    std::int64_t ticks = 0;
    double seconds = 0;

    static Time of_ticks(std::int64_t count) {
        return {count, static_cast<double>(count) / ticks_per_second};
    }
};

BOOST_DESCRIBE_STRUCT(Time, (), (ticks, seconds))

/// Counted from the start of a sequence, whatever its first timecode. The end is not included.
struct Span {
    Time start;
    Time end;
    Time duration;

    static Span between(std::int64_t first, std::int64_t last) {
        return {Time::of_ticks(first), Time::of_ticks(last), Time::of_ticks(last - first)};
    }
};

BOOST_DESCRIBE_STRUCT(Span, (), (start, end, duration))

/// `generated` is a title, a matte, an adjustment layer or the like.
BOOST_DEFINE_ENUM_CLASS(SourceKind, file, sequence, generated, unknown)

struct Clip : Span {
    std::string name;
    bool enabled = true;

    SourceKind kind = SourceKind::unknown;
    std::string source;  ///< The path of the file, or the name of the nested sequence.
    Time source_in;
    Time source_out;
    double speed = 1;
    bool reversed = false;
    bool remapped = false;  ///< Whether its speed has keyframes.

    std::vector<std::string> effects;  ///< Those that were added, and are switched on.
};

BOOST_DESCRIBE_STRUCT(Clip, (Span),
                      (name, enabled, kind, source, source_in, source_out, speed, reversed,
                       remapped, effects))

struct Transition : Span {
    std::string name;
};

BOOST_DESCRIBE_STRUCT(Transition, (Span), (name))

struct Track {
    std::string id;  ///< "V1", "A2".
    std::string name;
    bool muted = false;
    bool locked = false;
    std::vector<Clip> clips;  ///< In order of time, as are transitions and markers.
    std::vector<Transition> transitions;

    bool is_video() const { return id.starts_with('V'); }
};

BOOST_DESCRIBE_STRUCT(Track, (), (id, name, muted, locked, clips, transitions))

struct Marker : Span {
    std::string name;
    std::string type;
    std::string comment;
};

BOOST_DESCRIBE_STRUCT(Marker, (Span), (name, type, comment))

struct Sequence {
    std::string name;
    int width = 0;
    int height = 0;
    double frame_rate = 0;
    std::optional<double> sample_rate;
    bool drop_frame = false;
    Time zero_point;  ///< What its first timecode stands for.
    Time duration;    ///< To the end of its last clip.

    std::vector<Track> tracks;  ///< Video, then audio.
    std::vector<Marker> markers;
    std::vector<Span> gaps;  ///< Where no enabled clip lies on a video track that is shown.
};

BOOST_DESCRIBE_STRUCT(Sequence, (),
                      (name, width, height, frame_rate, sample_rate, drop_frame, zero_point,
                       duration, tracks, markers, gaps))

struct Media {
    std::string path;
    std::string relative_path;
    bool offline = false;   ///< When the project was saved.
    std::size_t clips = 0;  ///< How many in the timeline's sequences use it.
};

BOOST_DESCRIBE_STRUCT(Media, (), (path, relative_path, offline, clips))

struct Timeline {
    std::string saved_by;  ///< The version of Premiere, if the project tells.
    std::vector<Sequence> sequences;
    std::vector<Media> media;  ///< Every file of the project, in order of path.
};

BOOST_DESCRIBE_STRUCT(Timeline, (), (saved_by, sequences, media))

}  // namespace tenon::premiere
