// Adobe publishes nothing on this format. The way from a sequence to a file, in real projects, is:
//
//     Sequence > VideoTrackGroup > VideoClipTrack > VideoClipTrackItem > SubClip > VideoClip
//              > VideoMediaSource > Media
//
// and the same for audio.

#include "project.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "objects.hpp"
#include "tenon/sdk/adaptor/formats/native_file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::premiere {
namespace {

/// Premiere's numbers for drop-frame timecode at 29.97 and 59.94 frames a second.
constexpr std::int64_t drop_frame_30 = 102;
constexpr std::int64_t drop_frame_60 = 106;

constexpr std::int64_t fastest_frame_rate = 1000;
constexpr std::size_t longest_marker = 1UL << 20;

template <class Item>
void sort_by_start(std::vector<Item>& items) {
    std::ranges::stable_sort(items, {}, [](const Span& span) { return span.start.ticks; });
}

/// In place of a path, what Premiere generates has a number.
bool is_file_path(std::string_view path) {
    return path.find_first_not_of("0123456789") != std::string_view::npos;
}

std::vector<Span> gaps_in(const Sequence& sequence) {
    std::vector<Span> shown;
    for (const Track& track : sequence.tracks) {
        for (const Clip& clip : track.clips) {
            if (track.is_video() && !track.muted && clip.enabled) {
                shown.push_back(clip);
            }
        }
    }
    shown.push_back(Span::between(sequence.duration.ticks, sequence.duration.ticks));
    sort_by_start(shown);

    std::vector<Span> gaps;
    std::int64_t covered = 0;
    for (const Span& span : shown) {
        if (span.start.ticks > covered) {
            gaps.push_back(Span::between(covered, span.start.ticks));
        }
        covered = std::max(covered, span.end.ticks);
    }
    return gaps;
}

/// A marker is JSON within the XML.
class MarkerText {
public:
    MarkerText(Node object, std::string_view text) : object_(object) {
        if (text.size() > longest_marker) {
            throw_too_large(fmt::format("a marker has more than {} bytes", longest_marker));
        }
        try {
            tree_ = parse_json(text);
        } catch (const Error& error) {
            refuse_object(object, fmt::format("is not JSON: {}", error.fault().message));
        }
    }

    Marker marker() const {
        const std::int64_t start = ticks("mStartTime");
        return {Span::between(start, start + ticks("mDuration")), text("mName"), text("mType"),
                text("mComment")};
    }

private:
    const json::value* member(std::string_view pointer) const {
        boost::system::error_code absent;
        return tree_.find_pointer(fmt::format("/DVAMarker/{}", pointer), absent);
    }

    std::string text(std::string_view key) const {
        const json::value* found = member(key);
        return found != nullptr && found->is_string() ? std::string(found->get_string()) : "";
    }

    std::int64_t ticks(std::string_view key) const {
        const json::value* found = member(fmt::format("{}/ticks", key));
        if (found == nullptr) {
            return 0;
        }

        const std::int64_t* count = found->if_int64();
        if (count == nullptr || *count > greatest_integer || *count < -greatest_integer) {
            refuse_object(object_, fmt::format("has no whole number in range as {}", key));
        }
        return *count;
    }

    Node object_;
    json::value tree_;
};

class ProjectReader {
public:
    explicit ProjectReader(std::string_view bytes) : objects_(bytes) {}

    Timeline read(const std::optional<std::string>& only) {
        read_media();

        Timeline timeline{.saved_by = saved_by()};
        for (const Node sequence : chosen_sequences(only)) {
            timeline.sequences.push_back(read_sequence(sequence));
        }
        for (auto& [path, media] : media_) {
            timeline.media.push_back(std::move(media));
        }
        return timeline;
    }

private:
    std::string saved_by() {
        const std::vector<Node> projects = objects_.all("Project");
        const std::string build = objects_.text(projects.empty() ? Node() : projects.front(),
                                                "Node/Properties/MZ.BuildVersion.Modified");
        return build.substr(0, build.find_first_not_of("0123456789."));
    }

    void read_media() {
        for (const Node object : objects_.all("Media")) {
            const std::string path = objects_.text(object, "FilePath");
            if (is_file_path(path)) {
                Media& media = media_[path];
                media.path = path;
                media.relative_path = objects_.text(object, "RelativePath");
                media.offline = media.offline || objects_.integer(object, "OfflineReason") != 0;
            }
        }
    }

    std::vector<Node> chosen_sequences(const std::optional<std::string>& only) {
        std::vector<Node> sequences = objects_.all("Sequence");
        if (!only) {
            return sequences;
        }

        std::vector<Node> named;
        std::vector<std::string> names;
        for (const Node sequence : sequences) {
            const std::string name = objects_.text(sequence, "Name");
            names.push_back(shortened(name, 100));
            if (name == *only) {
                named.push_back(sequence);
            }
        }

        if (named.empty()) {
            refuse_parameter("/sequence", fmt::format("the project has no sequence '{}'", *only),
                             names.empty() ? "it has none" : choices_hint(*only, names, "it has"));
        }
        if (named.size() > 1) {
            refuse_parameter("/sequence",
                             fmt::format("{} sequences are named '{}'", named.size(), *only),
                             "rename one in Premiere");
        }
        return named;
    }

    Sequence read_sequence(Node object) {
        Sequence sequence{.name = objects_.text(object, "Name")};

        const std::vector<Node> groups = objects_.follow_each(object, "TrackGroups", "Second");
        const auto group_named = [&](std::string_view name) {
            const auto group = std::ranges::find_if(
                groups, [&](Node node) { return is_named(node.name(), name); });
            return group != groups.end() ? *group : Node();
        };

        const Node video = group_named("VideoTrackGroup");
        if (video.empty()) {
            refuse_object(object, "has no video tracks");
        }
        read_picture(sequence, video);
        read_tracks(sequence, video, 'V');

        const Node audio = group_named("AudioTrackGroup");
        if (const std::int64_t sample = objects_.integer(audio, "TrackGroup/FrameRate");
            sample > 0) {
            sequence.sample_rate = ticks_per_second / static_cast<double>(sample);
        }
        read_tracks(sequence, audio, 'A');

        read_timecode_settings(sequence, object);
        sequence.markers = read_markers(objects_.follow(object, "MarkerOwner/Markers"));
        sequence.gaps = gaps_in(sequence);
        return sequence;
    }

    void read_picture(Sequence& sequence, Node group) {
        const std::int64_t frame = objects_.integer(group, "TrackGroup/FrameRate");
        if (frame < ticks_per_second / fastest_frame_rate) {
            refuse_object(group, fmt::format("has frames of {} ticks", frame));
        }
        sequence.frame_rate = ticks_per_second / static_cast<double>(frame);

        const std::string rectangle = shortened(objects_.text(group, "FrameRect"), 100);
        const std::vector<std::string_view> edges = split(rectangle, ',');
        const auto edge = [&](std::size_t index) {
            const double place = edges.size() == 4 ? parse_double(edges[index]).value_or(-1) : -1;
            if (place < 0 || place > 1e6) {
                refuse_object(group, "has no size of frame");
            }
            return static_cast<int>(place);
        };
        sequence.width = edge(2) - edge(0);
        sequence.height = edge(3) - edge(1);
    }

    void read_timecode_settings(Sequence& sequence, Node object) {
        sequence.zero_point =
            Time::of_ticks(objects_.integer(object, "Node/Properties/MZ.ZeroPoint"));

        const std::int64_t display =
            objects_.integer(object, "Node/Properties/MZ.Sequence.VideoTimeDisplayFormat");
        const long rate = std::lround(sequence.frame_rate);
        sequence.drop_frame =
            (display == drop_frame_30 && rate == 30) || (display == drop_frame_60 && rate == 60);
    }

    void read_tracks(Sequence& sequence, Node group, char letter) {
        int number = 0;
        for (const Node object : objects_.follow_each(group, "TrackGroup/Tracks")) {
            Track track = read_track(objects_.find(object, "ClipTrack"));
            track.id = fmt::format("{}{}", letter, ++number);

            for (const Clip& clip : track.clips) {
                if (clip.end.ticks > sequence.duration.ticks) {
                    sequence.duration = clip.end;
                }
            }
            sequence.tracks.push_back(std::move(track));
        }
    }

    Track read_track(Node node) {
        Track track{.name = objects_.text(node, "Track/Node/Properties/MZ.TrackName"),
                    .muted = objects_.flag(node, "Track/IsMuted"),
                    .locked = objects_.flag(node, "Track/IsLocked")};

        for (const Node item : objects_.follow_each(node, "ClipItems/TrackItems")) {
            track.clips.push_back(read_clip(item));
        }
        for (const Node item : objects_.follow_each(node, "TransitionItems/TrackItems")) {
            track.transitions.push_back({read_span(item, "TransitionTrackItem"),
                                         objects_.text(item, "TransitionTrackItem/DisplayName")});
        }

        sort_by_start(track.clips);
        sort_by_start(track.transitions);
        return track;
    }

    Span read_span(Node item, const std::string& part) {
        const std::int64_t start = objects_.integer(item, part + "/TrackItem/Start");
        const std::int64_t end = objects_.integer(item, part + "/TrackItem/End");
        if (end < start || objects_.find(item, part + "/TrackItem").empty()) {
            refuse_object(item, "has no place in time, or ends before it starts");
        }
        return Span::between(start, end);
    }

    Clip read_clip(Node item) {
        const Node subclip = objects_.require(item, "ClipTrackItem/SubClip");
        const Node footage = objects_.require(subclip, "Clip");

        Clip clip{read_span(item, "ClipTrackItem"), objects_.text(subclip, "Name")};
        clip.enabled = !objects_.flag(item, "ClipTrackItem/IsMuted");
        clip.source_in = Time::of_ticks(objects_.integer(footage, "Clip/InPoint"));
        clip.source_out = Time::of_ticks(objects_.integer(footage, "Clip/OutPoint"));
        clip.speed = read_speed(footage);
        clip.reversed = objects_.flag(footage, "Clip/PlayBackwards");
        clip.remapped = !objects_.find(footage, "Clip/TimeRemapping").empty();
        clip.effects =
            read_effects(objects_.follow(item, "ClipTrackItem/ComponentOwner/Components"));

        read_source(clip, objects_.require(footage, "Clip/Source"));
        return clip;
    }

    double read_speed(Node footage) {
        const std::string text = objects_.text(footage, "Clip/PlaybackSpeed");
        const std::optional<double> speed = text.empty() ? 1 : parse_double(trimmed(text));
        if (!speed) {
            refuse_object(footage, fmt::format("has '{}' as its speed", shortened(text, 40)));
        }
        return *speed;
    }

    void read_source(Clip& clip, Node source) {
        if (const Node nested = objects_.follow(source, "SequenceSource/Sequence")) {
            clip.kind = SourceKind::sequence;
            clip.source = objects_.text(nested, "Name");
        } else if (const Node object = objects_.follow(source, "MediaSource/Media")) {
            const auto media = media_.find(objects_.text(object, "FilePath"));
            clip.kind = media != media_.end() ? SourceKind::file : SourceKind::generated;
            if (media != media_.end()) {
                clip.source = media->first;
                ++media->second.clips;
            }
        }
    }

    std::vector<std::string> read_effects(Node chain) {
        std::vector<std::string> names;
        for (const Node object : objects_.follow_each(chain, "ComponentChain/Components")) {
            const Node audio = objects_.find(object, "AudioComponent");
            const Node effect = objects_.find(audio.empty() ? object : audio, "Component");
            if (!objects_.flag(effect, "Intrinsic") && !objects_.flag(effect, "Bypass")) {
                names.push_back(objects_.text(effect, "DisplayName"));
            }
        }
        return names;
    }

    std::vector<Marker> read_markers(Node list) {
        std::vector<Marker> markers;
        for (const Node object : objects_.follow_each(list, "Markers", "Second")) {
            if (const std::string text = objects_.text(object, "DVAMarker"); !text.empty()) {
                markers.push_back(MarkerText(object, text).marker());
            }
        }
        sort_by_start(markers);
        return markers;
    }

    Objects objects_;
    std::map<std::string, Media> media_;
};

}  // namespace

Timeline read_project(std::string_view bytes, const std::optional<std::string>& only) {
    return ProjectReader(bytes).read(only);
}

}  // namespace tenon::premiere
