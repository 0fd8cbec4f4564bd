#include "inputs.hpp"

#include <algorithm>
#include <cstring>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "playlists.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ffmpeg {
namespace {

using Names = std::vector<std::string>;

constexpr const char* frames_directory = "tenon-frames";

/// Holds the pattern of the frames, whose extension tells their codec and is not known in advance.
constexpr const char* frames_script = "tenon-frames.ffconcat";

Names names_in(const json::object& fields, std::string_view field) {
    const json::value* names = fields.if_contains(field);
    if (names == nullptr) {
        return {};
    }
    return names->is_array() ? from_json<Names>(*names) : Names{option_text(*names)};
}

/// Such as those that a file manager leaves.
bool is_hidden(const std::string& name) {
    return name.starts_with('.') || is_listed(boost::to_lower_copy(name), "thumbs.db desktop.ini");
}

Names pictures_in(const Path& step_directory, const std::string& name) {
    if (!status_of(step_directory / name).is_directory()) {
        return {name};
    }

    Names pictures;
    for (const DirectoryEntry& entry : list_directory(step_directory / name)) {
        if (!is_hidden(entry.name)) {
            pictures.push_back(name + '/' + entry.name);
        }
    }

    std::ranges::sort(pictures, [](const std::string& left, const std::string& right) {
        return strverscmp(left.c_str(), right.c_str()) < 0;
    });
    return pictures;
}

void write_frames_script(const StepRequest& request, const std::string& extension) {
    const json::value* rate = request.parameters.if_contains("frame_rate");
    write_new_file(request.directory / frames_script,
                   fmt::format("file {}/%09d{}\noption framerate {}\n", frames_directory, extension,
                               rate == nullptr ? "25" : option_text(*rate)));
}

std::string picture_extension(const std::string& name) {
    std::string extension = Path(name).extension().string();
    if (extension.size() < 2 || !boost::all(extension.substr(1), boost::is_alnum())) {
        refuse_parameter("/frames", valid_utf8(fmt::format("{} is not named as a picture", name)),
                         "a frame has an extension, such as .png");
    }
    return extension;
}

/// Such as ".jpg" for "a.JPEG".
std::string picture_format(const std::string& name) {
    const std::string extension = lower_extension(name);
    if (extension == ".jpeg") {
        return ".jpg";
    }
    return extension == ".tiff" ? ".tif" : extension;
}

}  // namespace

Names input_arguments(const json::object& fields) {
    Names arguments;
    if (const json::value* start = fields.if_contains("start")) {
        if (!fields.contains("frames") && !fields.contains("media")) {
            refuse_parameter("/start", "there is no input to skip in", "use the filter trim");
        }
        arguments = {"-ss", number_text(*start)};
    }

    // At a frame of another size FFmpeg would start the graph again, and lose what that holds.
    // Told not to, it warns instead.
    if (fields.contains("frames")) {
        arguments.insert(arguments.end(), {"-reinit_filter", "0", "-f", "concat", "-safe", "0",
                                           "-i", frames_script});
    }

    for (const std::string& name : names_in(fields, "media")) {
        const Names opening = opening_arguments(name);
        arguments.insert(arguments.end(), opening.begin(), opening.end());
    }
    return arguments;
}

void link_frames(const StepRequest& request) {
    if (!request.parameters.contains("frames")) {
        return;
    }

    Names frames;
    for (const std::string& name : names_in(request.parameters, "frames")) {
        const Names pictures = pictures_in(request.directory, name);
        frames.insert(frames.end(), pictures.begin(), pictures.end());
    }
    if (frames.empty()) {
        refuse_parameter("/frames", "the directory holds no frames");
    }

    const std::string extension = picture_extension(frames.front());
    write_frames_script(request, extension);
    make_directory(request.directory / frames_directory);

    for (std::size_t index = 0; index < frames.size(); ++index) {
        if (picture_format(frames[index]) != picture_format(frames.front())) {
            refuse_parameter("/frames",
                             valid_utf8(fmt::format("{} and {} are not of one format",
                                                    frames.front(), frames[index])),
                             "give only the frames, as a list if their directory holds more");
        }
        boost::filesystem::create_symlink(
            Path("..") / frames[index],
            request.directory / frames_directory / fmt::format("{:09}{}", index + 1, extension));
    }
}

Names input_names(const json::object& fields) {
    Names names = names_in(fields, "media");
    if (fields.contains("frames")) {
        names.insert(names.begin(), "`frames`");
    }
    return names;
}

void write_concat_scripts(const StepRequest& request) {
    for (const std::string& name : names_in(request.parameters, "media")) {
        if (is_playlist(name)) {
            IncludeSearch search(request, name);
            follow_playlists(search, request.directory);
        }
    }
}

FoundSources listed_media(const SourcesRequest& request) {
    FoundSources found;
    for (const std::string& name : names_in(request.parameters, "media")) {
        if (is_playlist(name)) {
            IncludeSearch search(request, name);
            follow_playlists(search, std::nullopt);
            add_found_sources(found, search.found(), "/media");
        }
    }
    return found;
}

}  // namespace tenon::ffmpeg
