#include "consumer.hpp"

#include <fmt/format.h>

#include "pixel_formats.hpp"
#include "service.hpp"
#include "tenon/sdk/adaptor/encoders.hpp"
#include "tenon/sdk/adaptor/result_name.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::shotcut {
namespace {

/// MLT puts "v" or "a" before the names that the two encoders share.
void set_encoder(const Service& consumer, const json::object& options, const std::string& stream) {
    for (const json::key_value_pair& option : options) {
        const std::string name(option.key());
        const std::string property = is_listed(name, "codec b profile") ? stream + name : name;
        consumer.set(property.c_str(), option_text(option.value()));
    }
}

void require_effective_video_options(const json::object& fields) {
    const json::object& options = fields.at("video").as_object();
    std::string codec = fields.at("format") == "webm" ? "libvpx-vp9" : "libx264";
    if (options.contains("codec")) {
        codec = option_text(options.at("codec"));
    }

    const bool has_both = is_listed(codec, "libx264 libx264rgb libx265 libsvtav1");
    const bool has_crf = has_both || is_listed(codec, "libvpx libvpx-vp9 libaom-av1");
    const bool has_preset = has_both || codec.ends_with("_nvenc") || codec.ends_with("_qsv");

    for (const auto& [name, is_known] : {std::pair{"crf", has_crf}, {"preset", has_preset}}) {
        if (options.contains(name) && !is_known) {
            refuse_parameter("/video" + pointer_step(name),
                             fmt::format("the encoder {} has no option '{}'", codec, name));
        }
    }

    require_heeded_options(codec, options, "/video");
    if (const json::value* format = options.if_contains("pix_fmt")) {
        require_pixel_format(codec, option_text(*format), "/video/pix_fmt");
    }
}

}  // namespace

void add_consumer(pugi::xml_document& project, const json::object& fields) {
    // It comes last, since reading an inner project sets the size again.
    const Service consumer(project.document_element().append_child("consumer"));
    consumer.set("mlt_service", "avformat");
    consumer.set("target", written_name(fields.at("format").as_string()));

    // No frame is dropped, and the bytes follow neither the clock nor the number of cores.
    consumer.set("real_time", "-1");
    consumer.set("threads", "4");
    consumer.set("fflags", "+bitexact");
    consumer.set("flags", "+bitexact");

    if (const json::value* size = fields.if_contains("size")) {
        consumer.set("width", option_text(size->at(0)));
        consumer.set("height", option_text(size->at(1)));
    }

    set_encoder(consumer, fields.at("video").as_object(), "v");
    if (fields.at("audio").is_object()) {
        set_encoder(consumer, fields.at("audio").get_object(), "a");
    } else if (fields.at("audio") == false) {
        consumer.set("an", "1");
    }
}

void require_effective_encoding(const json::object& fields) {
    require_effective_video_options(fields);

    const json::object* audio = fields.at("audio").if_object();
    if (audio != nullptr && audio->contains("codec")) {
        require_heeded_options(option_text(audio->at("codec")), *audio, "/audio");
    }
}

}  // namespace tenon::shotcut
