#include "tenon/report/media_selection.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/format.h>

#include "tenon/runtime/media_type.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::report {
namespace {

constexpr std::size_t most_media_files = 2000;

/// An output, or a file in one, that is an image or a video.
struct MediaFile {
    ShownMedia shown;
    Member member;          ///< Its path is from the run.
    std::size_t place = 0;  ///< Among all such files.
    std::size_t turn = 0;   ///< Among those of the same node and output.
};

std::vector<MediaFile> media_in_turns(const std::vector<CaseEvidence>& cases) {
    std::vector<MediaFile> files;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> turns;

    for (std::size_t index = 0; index < cases.size(); ++index) {
        for (const evidence::OutputRecord& output : cases[index].outputs) {
            for (Member& member : output.files_at(cases[index].path_of(output))) {
                const Path path = member.path;
                const std::string type = runtime::media_type_of(path, ContentKind::file);
                if (type.starts_with("image/") || type.starts_with("video/")) {
                    files.push_back({.shown = {index, output.name, path.filename().string(), type},
                                     .member = std::move(member),
                                     .place = files.size(),
                                     .turn = turns[{cases[index].trace.node, output.name}]++});
                }
            }
        }
    }

    std::ranges::stable_sort(
        files, {}, [](const MediaFile& file) { return std::pair(file.turn, file.member.size); });
    return files;
}

std::string read_media(const Path& run, const Member& file) {
    std::string bytes = File::open(run / file.path, Links::refuse).read_all();
    if (Digest::of(bytes) != file.sha256) {
        throw Error(Fault{.code = "FILE_CHANGED",
                          .message = fmt::format("{} changed after it was verified", file.path),
                          .path = file.path});
    }
    return bytes;
}

/// Names the first of the files.
void note_left_out(MediaSelection& selection, const std::vector<std::string>& files,
                   std::string_view cause) {
    if (!files.empty()) {
        selection.left_out.push_back(
            fmt::format("{} {}: {}{}", counted(files.size(), "media file"), cause, files.front(),
                        files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : ""));
    }
}

}  // namespace

MediaSelection select_media(const RunEvidence& run, std::uint64_t limit) {
    MediaSelection selection;
    std::map<std::size_t, ShownMedia> chosen;
    std::unordered_map<Digest, std::size_t> contents;
    std::vector<std::string> unshowable;
    std::vector<std::string> too_large;
    std::vector<std::string> too_many;

    std::uint64_t remaining = limit;
    for (MediaFile& file : media_in_turns(run.cases)) {
        const Member& member = file.member;
        if (file.shown.media_type == "image/tiff") {
            unshowable.push_back(member.path);
        } else if (chosen.size() == most_media_files) {
            too_many.push_back(member.path);
        } else if (!contents.contains(member.sha256) && member.size > remaining) {
            too_large.push_back(member.path);
        } else {
            const auto [content, is_new] = contents.try_emplace(member.sha256, contents.size());
            if (is_new) {
                selection.contents.push_back(read_media(run.directory, member));
                remaining -= member.size;
            }
            file.shown.content = content->second;
            chosen.emplace(file.place, std::move(file.shown));
        }
    }

    for (auto& [place, shown] : chosen) {
        selection.shown.push_back(std::move(shown));
    }

    note_left_out(selection, too_large, "beyond the size that --media-limit allows");
    note_left_out(selection, too_many, fmt::format("beyond the first {}", most_media_files));
    note_left_out(selection, unshowable, "that browsers cannot show");
    return selection;
}

}  // namespace tenon::report
