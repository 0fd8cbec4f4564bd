#pragma once

// What the adaptor and CalculiX make in a step's directory.

namespace tenon::calculix {

constexpr const char* job_name = "results";

/// The deck with its values and its included files in place. The user's own is never edited.
constexpr const char* job_file = "results.inp";

constexpr const char* frd_file = "results.frd";
constexpr const char* dat_file = "results.dat";
constexpr const char* vtu_file = "results.vtu";
constexpr const char* series_directory = "series";
constexpr const char* series_index = "results.pvd";

}  // namespace tenon::calculix
