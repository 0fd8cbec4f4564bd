#include "log.hpp"

#include <algorithm>
#include <initializer_list>

#include <boost/algorithm/string/predicate.hpp>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ffmpeg {
namespace {

/// "[h264 @ 0x55d0] [error] no frame!"
struct Message {
    std::string_view speaker;  ///< Empty for the program itself.
    std::string_view level;    ///< Empty for a line that continues another.
    std::string_view text;
};

Message parse_message(std::string_view line) {
    Message message;
    while (message.level.empty() && line.starts_with('[') && boost::contains(line, "] ")) {
        const std::string_view tag = line.substr(1, line.find("] ") - 1);
        line.remove_prefix(tag.size() + 3);

        const std::size_t address = tag.find(" @ ");
        if (address == std::string_view::npos) {
            message.level = tag;
        } else {
            message.speaker = tag.substr(0, address);
        }
    }

    message.text = trimmed(line);
    return message;
}

bool says_any(const Message& message, std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(
        phrases, [&](std::string_view phrase) { return boost::contains(message.text, phrase); });
}

void keep_line(std::vector<std::string>& lines, const Message& message) {
    constexpr std::size_t most_lines = 4;

    const std::string speaker = message.speaker.empty() ? "" : std::string(message.speaker) + ": ";
    std::string line = valid_utf8(speaker + shortened(message.text, 400));
    if (lines.size() < most_lines && std::ranges::count(lines, line) == 0) {
        lines.push_back(std::move(line));
    }
}

std::string_view word_after(std::string_view text, std::string_view label) {
    const std::size_t start = text.find(label);
    if (start == std::string_view::npos) {
        return {};
    }

    text = trimmed(text.substr(start + label.size()));
    return text.substr(0, text.find(' '));
}

void note_warning(Log& log, const Message& message) {
    if (says_any(message, {"has not been used for any stream"})) {
        log.unused_options.push_back(valid_utf8(word_after(message.text, "Codec AVOption")));
    } else if (says_any(message, {"Changing video frame properties"})) {
        keep_line(log.errors, {.text = "the frames differ in size or in pixel format"});
    } else if (says_any(message, {"Error parsing option", "Unknown option", "Invalid value for",
                                  "Incompatible pixel format", "Output file is empty",
                                  "Cannot find color"})) {
        keep_line(log.errors, message);
    } else if (says_any(message, {"Packet corrupt", "corrupt input packet", "corrupt decoded frame",
                                  "filesize and duration do not match", "EOI missing",
                                  "partial file", "Truncating packet", "Failed to open segment"})) {
        keep_line(log.damage, message);
    }
}

/// Errors come from the graph, from an encoder that then stops FFmpeg, or else from reading.
void note_error(Log& log, const Message& message) {
    const bool is_of_graph =
        message.speaker.starts_with("Parsed_") || message.speaker.starts_with("AVFilterGraph");
    keep_line(is_of_graph || message.level != "error" ? log.errors : log.damage, message);
}

void note_measures(Log& log, const Message& message) {
    struct Measure {
        std::string_view filter;
        std::string_view label;
        std::string_view name;
    };

    for (const Measure& measure :
         {Measure{"Parsed_psnr", " average:", "psnr"}, Measure{"Parsed_ssim", " All:", "ssim"},
          Measure{"Parsed_volumedetect", "mean_volume:", "mean_volume"},
          Measure{"Parsed_volumedetect", "max_volume:", "max_volume"}}) {
        if (message.speaker.starts_with(measure.filter) && says_any(message, {measure.label})) {
            log.measures[measure.name] =
                parse_number(word_after(message.text, measure.label)).value_or(nullptr);
        }
    }
}

/// "Stream #1:0 -> #0:1 (flac -> aac)" or "Stream #0:0 (h264) -> scale".
void note_mapping(Log& log, const Message& message) {
    if (message.text.starts_with("Stream #") && says_any(message, {" -> "})) {
        const std::string_view stream = word_after(message.text, "#");
        log.used_inputs.emplace(stream.substr(0, stream.find(':')));
    }
}

}  // namespace

Log read_log(const CheckRequest& request) {
    Log log;
    for_each_line(request.stderr_log, [&](std::string_view line) {
        const Message message = parse_message(line);
        if (message.level == "info") {
            note_measures(log, message);
            note_mapping(log, message);
        } else if (message.level == "warning") {
            note_warning(log, message);
        } else if (is_listed(message.level, "error fatal panic")) {
            note_error(log, message);
        }
    });

    for_each_line(request.stdout_log, [&](std::string_view line) {
        if (line.starts_with("frame=")) {
            log.frames = static_cast<std::uint64_t>(
                std::max(0.0, parse_double(word_after(line, "frame=")).value_or(0)));
        }
    });
    return log;
}

}  // namespace tenon::ffmpeg
