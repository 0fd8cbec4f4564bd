#pragma once

#include <string>

#include "tenon/sdk/path.hpp"

// A run as a Provenance Run Crate 0.5. docs/ro-crate.md describes the metadata.

namespace tenon::report {

/// At the top of an export, outside the seal.
constexpr const char* crate_file = "ro-crate-metadata.json";

/// The text of that file. It follows from the run's sealed files alone, so it is the same for a run
/// and for each export of it. The run must be undamaged. Throws INVALID_RECORD and IO_ERROR.
std::string crate_metadata(const Path& run);

/// Publishes it in an export, read-only, replacing any that is there.
void write_crate(const Path& run);

/// Throws FILE_CHANGED, naming the file, unless it holds exactly `crate_metadata(run)`.
void check_crate(const Path& run);

}  // namespace tenon::report
