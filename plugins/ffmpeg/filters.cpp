#include "filters.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "graph.hpp"
#include "plain_value.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon::ffmpeg {
namespace {

/// These can open a file or an address, load a program, or take commands.
constexpr std::string_view opening_filters =
    "ametadata amovie arnndn asendcmd asr ass azmq cellauto cover_rect curves derain deshake "
    "dnn_classify dnn_detect dnn_processing drawtext fieldhint find_rect firequalizer flite frei0r "
    "frei0r_src fsync ladspa libplacebo libvmaf life lut1d lut3d lv2 metadata movie nnedi ocr ocv "
    "openclsrc paletteuse program_opencl psnr removelogo selectivecolor sendcmd showcqt signature "
    "sofalizer sr ssim subtitles vidstabdetect vidstabtransform vmafmotion xfade_opencl zmq";

/// Their options that do so.
constexpr std::string_view opening_options =
    "axisfile b bind_address c commands cover custom_shader_path datapath debug_kdtree dict "
    "dumpfile f file filename filter_name fontfile fontsdir format_name format_opts hint hmm input "
    "kernel labels lm lmctl log_path m model object p plot plugin psfile result sofa source "
    "stats_file textfile weights";

/// Where the first <name> is, brackets included. Empty if there is none.
std::string_view find_placeholder(std::string_view text) {
    constexpr std::string_view name_characters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

    for (std::size_t start = text.find('<'); start != std::string_view::npos;
         start = text.find('<', start + 1)) {
        const std::size_t end = text.find_first_not_of(name_characters, start + 1);
        if (end != std::string_view::npos && end > start + 1 && text[end] == '>') {
            return text.substr(start, end + 1 - start);
        }
    }
    return {};
}

void require_place_for_value(const Filter& filter, const FilterOption& option,
                             std::string_view placeholder) {
    const bool opens = is_listed(filter.name, opening_filters);
    if (opens && option.name.empty()) {
        refuse_parameter(
            "/filters", fmt::format("{} could stand for a file of {}", placeholder, filter.name),
            fmt::format("name the option, as in {}=option={}", filter.name, placeholder));
    }

    // From FFmpeg 7 on, "/text=a" reads the option from the file a.
    if (option.name.starts_with('/') || (opens && is_listed(option.name, opening_options))) {
        refuse_parameter("/filters",
                         fmt::format("{} would be a file's name or code, as the {} of {}",
                                     placeholder, option.name, filter.name),
                         "write a fixed name there, and choose its file in `files`");
    }
}

/// drawtext reads its text a third time, for such things as %{pts}.
std::string drawn_text(const Filter& filter, const std::string& text) {
    const std::string_view expansion = filter.value_of("expansion");
    if (is_listed(expansion, "none 0")) {
        return text;
    }
    if (!expansion.empty() && !is_listed(expansion, "normal 1")) {
        refuse_parameter("/filters", "a parameter in a text needs the expansion normal or none");
    }
    return escaped(text, "\\%}:'");
}

/// It is the first option of drawtext.
std::string_view font_file_of(const Filter& filter) {
    const bool is_unnamed = !filter.options.empty() && filter.options.front().name.empty();
    return is_unnamed ? filter.options.front().value : filter.value_of("fontfile");
}

class Substitution {
public:
    explicit Substitution(const json::object& parameters) : parameters_(parameters) {}

    /// False if the filter has no placeholder.
    bool apply(Filter& filter) {
        bool has_changed = false;
        for (FilterOption& option : filter.options) {
            if (!find_placeholder(option.value).empty()) {
                option.value = filled_value(filter, option);
                has_changed = true;
            }
        }
        return has_changed;
    }

    void require_all_used() const {
        for (const json::key_value_pair& parameter : parameters_) {
            const std::string name(parameter.key());
            if (!used_.contains(name)) {
                const std::string near_miss = near_miss_hint(name, {used_.begin(), used_.end()});
                refuse_parameter("/parameters" + pointer_step(name),
                                 fmt::format("the filters have no parameter '{}'", name),
                                 near_miss.empty()
                                     ? fmt::format("write <{}> in an option of a filter", name)
                                     : near_miss);
            }
        }
    }

    void require_all_given() const {
        for (const std::string& name : used_) {
            if (!parameters_.contains(name)) {
                refuse_parameter("/filters", fmt::format("<{}> has no value", name),
                                 "give it in `parameters`");
            }
        }
    }

private:
    std::string filled_value(const Filter& filter, const FilterOption& option) {
        std::string filled;
        std::string_view rest = option.value;
        for (std::string_view found = find_placeholder(rest); !found.empty();
             found = find_placeholder(rest)) {
            require_place_for_value(filter, option, found);

            const std::size_t before = found.data() - rest.data();
            filled += rest.substr(0, before);
            filled += text_for(std::string(found.substr(1, found.size() - 2)), filter, option);
            rest.remove_prefix(before + found.size());
        }
        return filled += rest;
    }

    std::string text_for(const std::string& name, const Filter& filter,
                         const FilterOption& option) {
        used_.insert(name);
        const json::value* value = parameters_.if_contains(name);
        if (value == nullptr) {
            return {};
        }

        if (filter.name == "drawtext" && option.name == "text") {
            return drawn_text(filter, option_text(*value));
        }
        return plain_value(*value, "/parameters" + pointer_step(name));
    }

    const json::object& parameters_;
    std::set<std::string> used_;
};

}  // namespace

std::string graph_with_parameters(std::string_view graph, const json::object& parameters) {
    Substitution substitution(parameters);

    std::string result;
    std::size_t copied = 0;
    for (Filter& filter : parse_graph(graph)) {
        if (!find_placeholder(filter.name).empty()) {
            refuse_parameter("/filters",
                             fmt::format("a parameter cannot choose the filter {}", filter.name),
                             "give each graph a node of its own, and choose with `if`");
        }
        if (substitution.apply(filter)) {
            result += graph.substr(copied, filter.options_start - copied);
            result += options_text(filter.options);
            copied = filter.options_end;
        }
    }

    substitution.require_all_used();
    substitution.require_all_given();
    return result += graph.substr(copied);
}

std::vector<std::string> font_files(std::string_view graph) {
    std::vector<std::string> files;
    for (const Filter& filter : parse_graph(graph)) {
        if (filter.name == "drawtext" && !font_file_of(filter).empty()) {
            files.emplace_back(font_file_of(filter));
        }
    }
    return files;
}

std::vector<FontUse> font_uses(std::string_view graph) {
    std::vector<FontUse> uses;
    for (const Filter& filter : parse_graph(graph)) {
        const std::string family(filter.value_of("font"));
        if (filter.name == "drawtext" && !family.empty() && font_file_of(filter).empty()) {
            uses.push_back({.families = {family}, .user = "drawtext"});
        }
    }
    return uses;
}

}  // namespace tenon::ffmpeg
