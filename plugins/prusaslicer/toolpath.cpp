#include "toolpath.hpp"

#include <algorithm>
#include <optional>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::prusaslicer {
namespace {

/// The number of an axis among a command's words, each of which follows a space.
std::optional<double> axis_value(std::string_view words, std::string_view spaced_letter) {
    const std::size_t start = words.find(spaced_letter);
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    words.remove_prefix(start + spaced_letter.size());
    return parse_double(words.substr(0, words.find(' ')));
}

}  // namespace

void Extent::add(double x, double y) {
    left = std::min(left, x);
    right = std::max(right, x);
    front = std::min(front, y);
    back = std::max(back, y);
}

void Toolpath::follow(std::string_view line) {
    if (line.starts_with(';')) {
        read_comment(line.substr(1));
        return;
    }

    const std::string_view words = trimmed(line.substr(0, line.find(';')));
    const std::string_view command = words.substr(0, words.find(' '));
    if (command == "G1" || command == "G0" || command == "G2" || command == "G3") {
        move(words);
    } else if (command == "G92") {
        set_position(words);
    } else if (command == "M82" || command == "M83") {
        is_e_relative_ = command == "M83";
    }
}

void Toolpath::read_comment(std::string_view comment) {
    constexpr std::string_view feature_mark = "TYPE:";
    constexpr std::string_view height_mark = "Z:";

    if (comment == "LAYER_CHANGE") {
        ++layers_;
    } else if (comment.starts_with(feature_mark)) {
        feature_ = valid_utf8(comment.substr(feature_mark.size()));
    } else if (comment.starts_with(height_mark)) {
        height_ = std::max(height_, parse_double(comment.substr(height_mark.size())).value_or(0));
    }
}

void Toolpath::move(std::string_view words) {
    const std::optional<double> x = axis_value(words, " X");
    const std::optional<double> y = axis_value(words, " Y");
    x_ = x.value_or(x_);
    y_ = y.value_or(y_);

    const std::optional<double> e = axis_value(words, " E");
    if (!e) {
        return;
    }
    const double fed = is_e_relative_ ? *e : *e - e_;
    e_ += fed;

    // Filament that is fed on the spot makes up for a retraction.
    if (fed <= 0 || (!x && !y)) {
        return;
    }
    extruded_[feature_] += fed;
    if (feature_ != "Custom" && feature_ != "Skirt/Brim" && feature_ != "Wipe tower") {
        extent_.add(x_, y_);
    }
}

void Toolpath::set_position(std::string_view words) {
    e_ = axis_value(words, " E").value_or(e_);
}

}  // namespace tenon::prusaslicer
