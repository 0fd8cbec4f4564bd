#pragma once

#include <limits>
#include <map>
#include <string>
#include <string_view>

namespace tenon::prusaslicer {

/// A rectangle that grows to hold points.
struct Extent {
    double left = std::numeric_limits<double>::infinity();
    double right = -std::numeric_limits<double>::infinity();
    double front = std::numeric_limits<double>::infinity();
    double back = -std::numeric_limits<double>::infinity();

    void add(double x, double y);
};

/// Follows the nozzle through the lines of a G-code file.
class Toolpath {
public:
    /// What it cannot read is ignored, since custom G-code may say anything.
    void follow(std::string_view line);

    std::size_t layers() const { return layers_; }

    /// Of the highest layer, in mm.
    double height() const { return height_; }

    /// Of the objects and their supports.
    const Extent& extent() const { return extent_; }

    /// "Perimeter", "Support material" and so on -> the sum of E over the moves that print it.
    const std::map<std::string, double>& extruded() const { return extruded_; }

private:
    void read_comment(std::string_view comment);
    void move(std::string_view words);
    void set_position(std::string_view words);

    std::string feature_ = "Custom";
    double x_ = 0;
    double y_ = 0;
    double e_ = 0;
    bool is_e_relative_ = false;

    std::size_t layers_ = 0;
    double height_ = 0;
    Extent extent_;
    std::map<std::string, double> extruded_;
};

}  // namespace tenon::prusaslicer
