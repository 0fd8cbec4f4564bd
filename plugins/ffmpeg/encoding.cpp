#include "encoding.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "container.hpp"
#include "graph.hpp"
#include "plain_value.hpp"
#include "streams.hpp"
#include "tenon/sdk/adaptor/result_name.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::ffmpeg {
namespace {

using Arguments = std::vector<std::string>;

/// The options of the ffmpeg program that do more than set up an encoder. It looks a name up among
/// these first, and takes the word after one that has no value for a further file to write.
constexpr std::string_view program_options =
    "L abort_on absf accurate_seek af an apad apre attach auto_conversion_filters autorotate "
    "autoscale benchmark benchmark_all bitexact bsf bsfs buildconf codecs colors copy_unknown "
    "copyinkf copyts cpucount cpuflags debug_ts decoders demuxers devices dispositions dn dump "
    "dump_attachment encoders f filter filter_complex filter_complex_script filter_hw_device "
    "filter_script filters find_stream_info fix_sub_duration force_fps formats fpre fs h help hex "
    "hide_banner hwaccels i ignore_unknown init_hw_device lavfi layouts loglevel map muxers n pass "
    "pix_fmts pre progress protocols psnr qphist qsv_device re recast_media report sample_fmts "
    "shortest sinks sn sources spre start_at_zero stdin target v vaapi_device vbsf version vf vn "
    "vpre xerror y";

/// Encoders have too many options to list, but those for files say so.
bool names_file(std::string_view name) {
    constexpr std::string_view parts =
        "file path stats dump csv recon libname plugin -save -load scaling-list rpu table -info";
    return !name.ends_with("profile") && holds_any(name, parts);
}

void require_encoder_option(std::string_view name, const std::string& pointer) {
    constexpr std::string_view name_characters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

    if (name.empty() || name.starts_with('-') ||
        name.find_first_not_of(name_characters) != std::string_view::npos) {
        refuse_parameter(pointer, fmt::format("'{}' is not the name of an option", name),
                         "write it without a dash and without a stream, such as crf for -crf:v");
    }
    if (names_file(name)) {
        refuse_parameter(pointer, fmt::format("the option '{}' would name a file", name));
    }
}

void require_no_program_option(std::string_view name, const std::string& pointer) {
    if (is_listed(name, program_options) ||
        (name.starts_with("no") && is_listed(name.substr(2), program_options))) {
        refuse_parameter(pointer,
                         fmt::format("'{}' is not an option of an encoder or a format", name),
                         "filters go in `filters`, and the format in `format`");
    }
}

/// As x264-params takes it: "a=1:b=2".
std::string inner_options_text(const json::object& options, const std::string& pointer) {
    Arguments settings;
    for (const json::key_value_pair& option : options) {
        const std::string inner_pointer = pointer + pointer_step(option.key());
        require_encoder_option(option.key(), inner_pointer);

        const std::string value = escaped(plain_value(option.value(), inner_pointer), ":");
        settings.push_back(fmt::format("{}={}", std::string_view(option.key()), value));
    }
    return fmt::to_string(fmt::join(settings, ":"));
}

/// `stream` is ":v", ":a" or nothing.
void add_options(Arguments& arguments, const json::object& fields, const std::string& field,
                 std::string_view stream) {
    if (!fields.at(field).is_object()) {
        return;
    }

    for (const json::key_value_pair& option : fields.at(field).get_object()) {
        const std::string_view name = option.key();
        const std::string pointer = '/' + field + pointer_step(name);
        require_encoder_option(name, pointer);
        require_no_program_option(name, pointer);

        arguments.push_back(fmt::format("-{}{}", name, stream));
        arguments.push_back(option.value().is_object()
                                ? inner_options_text(option.value().get_object(), pointer)
                                : plain_value(option.value(), pointer));
    }
}

bool has_any_option(const json::value& options, std::string_view names) {
    return options.is_object() &&
           std::ranges::any_of(options.get_object(), [&](const json::key_value_pair& option) {
               return is_listed(option.key(), names);
           });
}

void add_streams(Arguments& arguments, const json::object& fields, std::string_view format) {
    for (const std::string& stream : from_json<Arguments>(fields.at("map"))) {
        arguments.insert(arguments.end(), {"-map", stream});
    }
    if (fields.at("video") == false || is_listed(format, sound_formats)) {
        arguments.emplace_back("-vn");
    }
    if (fields.at("audio") == false) {
        arguments.emplace_back("-an");
    }

    if (const json::value* duration = fields.if_contains("duration")) {
        arguments.insert(arguments.end(), {"-t", number_text(*duration)});
    }
    if (fields.at("shortest").as_bool()) {
        arguments.emplace_back("-shortest");
    }
}

void add_encoders(Arguments& arguments, const json::object& fields, std::string_view format) {
    // The number of threads changes an encoder's bytes, and by default follows the machine.
    arguments.insert(arguments.end(), {"-bitexact", "-threads", "4"});

    // From RGB pictures FFmpeg would choose 4:4:4, which few players show.
    if (is_listed(format, movie_formats) &&
        !has_any_option(fields.at("video"), "codec c vcodec pix_fmt")) {
        arguments.insert(arguments.end(), {"-pix_fmt:v", "yuv420p"});
    }

    require_container_options(fields.at("container").as_object(), format);
    add_options(arguments, fields, "video", ":v");
    add_options(arguments, fields, "audio", ":a");
    add_options(arguments, fields, "container", "");
}

}  // namespace

Arguments output_arguments(const json::object& fields) {
    const std::string_view format = fields.at("format").as_string();
    const bool is_sequence = fields.at("sequence").as_bool();
    if (is_sequence && !is_listed(format, picture_formats)) {
        refuse_parameter("/sequence", "only pictures make a sequence", "give `format: png`");
    }

    require_effective_stream_options(fields);

    Arguments arguments;
    add_streams(arguments, fields, format);
    add_encoders(arguments, fields, format);

    const Arguments tags = metadata_arguments(fields, format);
    arguments.insert(arguments.end(), tags.begin(), tags.end());

    const std::string written = written_name(result_extension(fields));
    if (format == "none") {
        arguments.insert(arguments.end(), {"-f", "null", "-"});
    } else if (is_sequence) {
        arguments.push_back(fmt::format("{}/%06d.{}", written, format));
    } else if (is_listed(format, picture_formats)) {
        arguments.insert(arguments.end(), {"-frames:v", "1", "-update", "1", written});
    } else if (format == "wav") {
        arguments.insert(arguments.end(), {"-rf64", "auto", written});
    } else {
        arguments.push_back(written);
    }
    return arguments;
}

std::string result_extension(const json::object& fields) {
    return fields.at("sequence").as_bool() ? "" : option_text(fields.at("format"));
}

}  // namespace tenon::ffmpeg
