#pragma once

#include <vector>

#include "options.hpp"
#include "picture.hpp"

namespace tenon::aseprite {

struct Arrangement {
    Size size;
    std::vector<Point> corners;  ///< Of each picture, within its extruded edge.
};

/// Places one or more pictures on a sheet, with the options' layout, padding, border and extrusion.
Arrangement arrange(std::vector<Size> sizes, const Options& options);

}  // namespace tenon::aseprite
