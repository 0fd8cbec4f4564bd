#include "tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/record.hpp"
#include "tenon/sdk/table.hpp"
#include "tenon/sdk/text.hpp"
#include "timecode.hpp"

namespace tenon::premiere {
namespace {

/// Every row repeats it, so a long name would multiply.
std::string row_name(const Sequence& sequence) {
    return shortened(sequence.name, 256);
}

std::string sequence_table(const Timeline& timeline) {
    std::string text = csv_line({"name", "width", "height", "frame_rate", "duration", "frames",
                                 "start_timecode", "clips", "gaps"});
    for (const Sequence& sequence : timeline.sequences) {
        std::size_t clips = 0;
        for (const Track& track : sequence.tracks) {
            clips += track.clips.size();
        }
        text += csv_line({row_name(sequence), sequence.width, sequence.height, sequence.frame_rate,
                          sequence.duration.seconds, frames_in(sequence, sequence.duration),
                          timecode_at(sequence, {}), clips, sequence.gaps.size()});
    }
    return text;
}

std::string clip_line(const Sequence& sequence, const Track& track, const Clip& clip) {
    return csv_line({row_name(sequence), track.id, clip.name, clip.start.seconds, clip.end.seconds,
                     clip.duration.seconds, frames_in(sequence, clip.duration),
                     timecode_at(sequence, clip.start), timecode_at(sequence, clip.end),
                     name_of(clip.kind), clip.source, clip.source_in.seconds,
                     clip.source_out.seconds, clip.speed, clip.reversed, clip.remapped,
                     clip.enabled, fmt::to_string(fmt::join(clip.effects, "; "))});
}

std::string clip_table(const Timeline& timeline) {
    std::string text =
        csv_line({"sequence", "track", "name", "start", "end", "duration", "frames",
                  "start_timecode", "end_timecode", "kind", "source", "source_in", "source_out",
                  "speed", "reversed", "remapped", "enabled", "effects"});
    for (const Sequence& sequence : timeline.sequences) {
        for (const Track& track : sequence.tracks) {
            for (const Clip& clip : track.clips) {
                text += clip_line(sequence, track, clip);
            }
        }
    }
    return text;
}

std::string marker_table(const Timeline& timeline) {
    std::string text =
        csv_line({"sequence", "name", "type", "start", "duration", "start_timecode", "comment"});
    for (const Sequence& sequence : timeline.sequences) {
        for (const Marker& marker : sequence.markers) {
            text += csv_line({row_name(sequence), marker.name, marker.type, marker.start.seconds,
                              marker.duration.seconds, timecode_at(sequence, marker.start),
                              marker.comment});
        }
    }
    return text;
}

std::string media_table(const Timeline& timeline) {
    std::string text = csv_line({"path", "relative_path", "offline", "clips"});
    for (const Media& media : timeline.media) {
        text += csv_line({media.path, media.relative_path, media.offline, media.clips});
    }
    return text;
}

}  // namespace

std::vector<CsvFile> csv_files(const Timeline& timeline) {
    return {{"sequences", sequence_table(timeline)},
            {"clips", clip_table(timeline)},
            {"markers", marker_table(timeline)},
            {"media", media_table(timeline)}};
}

}  // namespace tenon::premiere
