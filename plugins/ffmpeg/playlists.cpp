#include "playlists.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "graph.hpp"
#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ffmpeg {
namespace {

/// Left to itself, FFmpeg would film the letters of a .txt file.
bool is_concat_script(const std::string& name) {
    return boost::iends_with(name, ".ffconcat") || boost::iends_with(name, ".txt");
}

std::string rewritten_script(const std::string& name) {
    return fmt::format("tenon-list-{}.ffconcat", Digest::of(name).hex());
}

/// The script with staged names. "file:" keeps a colon in one from making it a protocol.
std::string follow_concat_script(IncludeSearch& search, FileWalk& walk, const ModelFile& list,
                                 std::string_view text) {
    std::string script = "ffconcat version 1.0\n";
    for (const std::string_view line : split_lines(text)) {
        std::string_view rest = line;
        if (take_token(rest, " \t") != "file") {
            script += fmt::format("{}\n", line);
            continue;
        }

        const ModelFile file = follow_link(search, list, take_token(rest, " \t"), "/media");
        if (is_playlist(file.name)) {
            walk.add(file);
        }

        script += is_concat_script(file.name)
                      ? fmt::format("file {}\noption safe 0\n", rewritten_script(file.name))
                      : fmt::format("file file:{}\n", escaped(file.name, "\\' \t"));
    }
    return script;
}

/// Empty for a line that names no file.
std::string_view hls_entry(std::string_view line) {
    constexpr std::string_view uri_start = "URI=\"";

    if (const std::size_t uri = line.find(uri_start); uri != std::string_view::npos) {
        line.remove_prefix(uri + uri_start.size());
        return line.substr(0, line.find('"'));
    }
    return line.starts_with('#') ? std::string_view() : trimmed(line);
}

void follow_hls_playlist(IncludeSearch& search, FileWalk& walk, const ModelFile& list,
                         std::string_view text) {
    if (boost::contains(text, "#EXTINF") && !boost::contains(text, "#EXT-X-ENDLIST")) {
        refuse_parameter("/media",
                         fmt::format("{} has no end, so FFmpeg would wait for more", list.name),
                         "add the line #EXT-X-ENDLIST");
    }

    for (const std::string_view line : split_lines(text)) {
        const std::string entry(hls_entry(line));
        if (entry.empty()) {
            continue;
        }

        if (!is_inner_path(entry)) {
            refuse_parameter(
                "/media", fmt::format("{} lists {}, which is not in or below its folder", list.name,
                                      valid_utf8(entry)));
        }
        if (const ModelFile file = follow_link(search, list, entry, "/media");
            is_playlist(file.name)) {
            walk.add(file);
        }
    }
}

}  // namespace

bool is_playlist(const std::string& name) {
    return is_concat_script(name) || boost::iends_with(name, ".m3u8");
}

std::vector<std::string> opening_arguments(const std::string& name) {
    if (is_concat_script(name)) {
        return {"-f", "concat", "-safe", "0", "-i", rewritten_script(name)};
    }
    return {"-i", name};
}

void follow_playlists(IncludeSearch& search, const std::optional<Path>& step_directory) {
    FileWalk walk(search.main());
    while (const std::optional<ModelFile> list = walk.next()) {
        const std::string text = read_file(*list->location);
        if (!is_concat_script(list->name)) {
            follow_hls_playlist(search, walk, *list, without_bom(text));
            continue;
        }

        const std::string script = follow_concat_script(search, walk, *list, without_bom(text));
        if (step_directory && !is_present(*step_directory / rewritten_script(list->name))) {
            write_new_file(*step_directory / rewritten_script(list->name), script);
        }
    }
}

}  // namespace tenon::ffmpeg
