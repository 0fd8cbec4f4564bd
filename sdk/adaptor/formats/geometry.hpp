#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace tenon {

struct StlSummary {
    std::size_t triangles = 0;
    double volume = 0;  ///< What the triangles enclose, if they are closed and face outwards.
};

/// Binary or text. Every coordinate must be finite.
StlSummary read_stl(std::string_view bytes);

/// For a binary file from any program: whether it is as long as its header says, or longer.
bool holds_all_stl_triangles(std::string_view bytes);

/// Type -> count, for a STEP file (ISO 10303-21). An entity of several types counts under "".
/// Every entity that is referred to must be defined.
std::map<std::string, std::size_t> read_step_entities(std::string_view bytes);

}  // namespace tenon
