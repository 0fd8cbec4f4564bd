#include "cuts.hpp"

#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include "project.hpp"
#include "service.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::shotcut {
namespace {

using Settings = std::vector<std::pair<const char*, std::string>>;

struct Profile {
    int width = 1920;
    int height = 1080;
    int frames = 25;
    int seconds = 1;  ///< In which that many frames are shown.

    std::int64_t frame_at(const json::value& time) const {
        return std::llround(time.to_number<double>() * frames / seconds);
    }
};

/// In frames of the profile.
struct Cut {
    std::string clip;  ///< Empty for a colour.
    std::string colour;
    std::string caption;
    std::int64_t start = 0;
    std::optional<std::int64_t> end;  ///< The first frame that is not shown.
    std::int64_t dissolve = 0;

    bool is_still() const {
        return clip.empty() || is_listed(lower_extension(clip),
                                         ".png .jpg .jpeg .svg .svgz .bmp .tif .tiff .tga .webp");
    }
};

Profile profile_of(const json::object& fields) {
    Profile profile;
    if (const json::value* size = fields.if_contains("size")) {
        profile.width = size->at(0).to_number<int>();
        profile.height = size->at(1).to_number<int>();
    }
    if (const json::value* rate = fields.if_contains("frame_rate")) {
        const std::string text = option_text(*rate);
        const std::size_t slash = text.find('/');
        profile.frames = std::stoi(text);
        profile.seconds = slash == std::string::npos ? 1 : std::stoi(text.substr(slash + 1));
    }
    return profile;
}

Cut read_cut(const json::object& item, const Profile& profile, const std::string& pointer) {
    if (item.contains("clip") == item.contains("color")) {
        refuse_parameter(pointer, "a cut has either `clip` or `color`");
    }

    const auto text_of = [&](std::string_view key) {
        return item.contains(key) ? option_text(item.at(key)) : "";
    };
    Cut cut{.clip = text_of("clip"),
            .colour = text_of("color"),
            .caption = text_of("caption"),
            .start = profile.frame_at(item.at("from")),
            .dissolve = profile.frame_at(item.at("dissolve"))};
    require_xml_text(cut.caption, pointer + "/caption");
    if (is_project_name(cut.clip)) {
        refuse_parameter(pointer + "/clip", "a project cannot be the clip of a cut",
                         "render it in a node of its own, and cut that video");
    }

    if (const json::value* to = item.if_contains("to")) {
        cut.end = profile.frame_at(*to);
    } else if (cut.is_still()) {
        refuse_parameter(pointer, "a picture or a colour has no end of its own", "give `to`");
    }

    if (cut.end && *cut.end <= cut.start) {
        refuse_parameter(pointer + "/to", "the cut has no frame", "`to` must be later than `from`");
    }
    return cut;
}

void require_room_to_dissolve(const std::vector<Cut>& earlier, const Cut& cut,
                              const std::string& pointer) {
    if (earlier.empty() || !earlier.back().end) {
        refuse_parameter(pointer, "a dissolve needs a cut before it that has `to`");
    }

    const Cut& before = earlier.back();
    if (cut.dissolve > *before.end - before.start - before.dissolve ||
        (cut.end && cut.dissolve > *cut.end - cut.start)) {
        refuse_parameter(pointer, "the dissolve is longer than one of the cuts that it joins");
    }
}

std::vector<Cut> read_cuts(const json::object& fields) {
    const Profile profile = profile_of(fields);

    std::vector<Cut> cuts;
    for (const json::value& item : fields.at("cuts").as_array()) {
        const std::string pointer = fmt::format("/cuts/{}", cuts.size());
        Cut cut = read_cut(item.as_object(), profile, pointer);
        if (cut.dissolve > 0) {
            require_room_to_dissolve(cuts, cut, pointer + "/dissolve");
        }
        cuts.push_back(std::move(cut));
    }
    return cuts;
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, const Settings& attributes,
                           const Settings& properties = {}) {
    const pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes) {
        set_xml_attribute(element, key, value);
    }
    for (const auto& [key, value] : properties) {
        Service(element).set(key, value);
    }
    return element;
}

/// A part of a producer, as a playlist's entry or a tractor's track. MLT's "out" is the last frame,
/// or -1 for the end.
void add_part(pugi::xml_node parent, const char* name, const std::string& producer,
              std::int64_t start, std::optional<std::int64_t> end) {
    if (end != start) {
        add_element(parent, name,
                    {{"producer", producer},
                     {"in", std::to_string(start)},
                     {"out", std::to_string(end.value_or(0) - 1)}});
    }
}

void add_profile(pugi::xml_node root, const Profile& profile) {
    const int divisor = std::gcd(profile.width, profile.height);
    add_element(root, "profile",
                {{"description", "automatic"},
                 {"width", std::to_string(profile.width)},
                 {"height", std::to_string(profile.height)},
                 {"progressive", "1"},
                 {"sample_aspect_num", "1"},
                 {"sample_aspect_den", "1"},
                 {"display_aspect_num", std::to_string(profile.width / divisor)},
                 {"display_aspect_den", std::to_string(profile.height / divisor)},
                 {"frame_rate_num", std::to_string(profile.frames)},
                 {"frame_rate_den", std::to_string(profile.seconds)},
                 {"colorspace", "709"}});
}

void add_caption(pugi::xml_node producer, const std::string& caption, const Profile& profile) {
    add_element(producer, "filter", {},
                {{"mlt_service", "qtext"},
                 {"argument", caption},
                 {"geometry", "5%/5%:90%x90%:100"},
                 {"size", std::to_string(profile.height / 12)},
                 {"fgcolour", "#ffffffff"},
                 {"bgcolour", "#80000000"},
                 {"pad", std::to_string(profile.height / 90)},
                 {"halign", "center"},
                 {"valign", "bottom"}});
}

std::string cut_id(std::size_t index) {
    return fmt::format("cut{}", index + 1);
}

void add_producer(pugi::xml_node root, const std::string& id, const Cut& cut,
                  const Profile& profile) {
    Settings properties = {{"resource", cut.clip}};
    if (cut.clip.empty()) {
        properties = {{"mlt_service", "color"}, {"resource", cut.colour}};
    }
    if (cut.is_still()) {
        properties.emplace_back("length", std::to_string(cut.end.value()));
    }

    const pugi::xml_node producer = add_element(root, "producer", {{"id", id}}, properties);
    if (!cut.caption.empty()) {
        add_caption(producer, cut.caption, profile);
    }
}

void add_dissolve(pugi::xml_node root, const std::vector<Cut>& cuts, std::size_t index) {
    const Cut& cut = cuts[index];
    const std::int64_t end_before = cuts[index - 1].end.value();
    const Settings span = {{"in", "0"}, {"out", std::to_string(cut.dissolve - 1)}};

    const pugi::xml_node tractor =
        add_element(root, "tractor", {{"id", cut_id(index) + "-dissolve"}},
                    {{"shotcut:transition", "lumaMix"}});
    add_part(tractor, "track", cut_id(index - 1), end_before - cut.dissolve, end_before);
    add_part(tractor, "track", cut_id(index), cut.start, cut.start + cut.dissolve);

    add_element(tractor, "transition", span,
                {{"mlt_service", "luma"}, {"a_track", "0"}, {"b_track", "1"}});
    add_element(tractor, "transition", span,
                {{"mlt_service", "mix"},
                 {"a_track", "0"},
                 {"b_track", "1"},
                 {"start", "-1"},
                 {"accepts_blanks", "1"}});
}

void add_playlist(pugi::xml_node root, const std::vector<Cut>& cuts) {
    const pugi::xml_node playlist = add_element(root, "playlist", {{"id", "cuts"}});
    for (std::size_t index = 0; index < cuts.size(); ++index) {
        const Cut& cut = cuts[index];

        std::optional<std::int64_t> end = cut.end;
        if (end && index + 1 < cuts.size()) {
            *end -= cuts[index + 1].dissolve;
        }
        add_part(playlist, "entry", cut_id(index) + "-dissolve", 0, cut.dissolve);
        add_part(playlist, "entry", cut_id(index), cut.start + cut.dissolve, end);
    }
}

}  // namespace

pugi::xml_document project_of_cuts(const json::object& fields) {
    const Profile profile = profile_of(fields);
    const std::vector<Cut> cuts = read_cuts(fields);

    pugi::xml_document project;
    const pugi::xml_node root = add_element(project, "mlt", {{"LC_NUMERIC", "C"}});
    add_profile(root, profile);

    for (std::size_t index = 0; index < cuts.size(); ++index) {
        add_producer(root, cut_id(index), cuts[index], profile);
        if (cuts[index].dissolve > 0) {
            add_dissolve(root, cuts, index);
        }
    }
    add_playlist(root, cuts);
    return project;
}

std::optional<std::int64_t> frames_of_cuts(const json::object& fields) {
    std::int64_t frames = 0;
    for (const Cut& cut : read_cuts(fields)) {
        if (!cut.end) {
            return std::nullopt;
        }
        frames += *cut.end - cut.start - cut.dissolve;
    }
    return frames;
}

}  // namespace tenon::shotcut
