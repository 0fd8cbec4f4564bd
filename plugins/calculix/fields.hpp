#pragma once

#include <string_view>

#include "tenon/sdk/json.hpp"
#include "tenon/sdk/path.hpp"

// What is made of the fields in a .frd file. Both functions throw DAMAGED_FILE.

namespace tenon::calculix {

struct FieldSummary {
    json::object values;  ///< The mesh's counts, and the extremes overall and by step.
    double diagonal = 0;  ///< Of the box around the model.
};

FieldSummary summarise_fields(std::string_view frd);

/// Writes the last state with every mode, and if asked a file for each frame, for ParaView.
void write_vtk_files(const Path& directory, bool with_series);

}  // namespace tenon::calculix
