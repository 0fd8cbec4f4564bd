#pragma once

#include <string>

#include "tenon/report/run_evidence.hpp"

namespace tenon::report {

/// The text of ro-crate-metadata.json, which makes an export of the run a Provenance Run Crate 0.5.
/// It follows from the sealed files alone, so it is the same for a run and for each export of it.
std::string crate_metadata(const RunEvidence& run);

}  // namespace tenon::report
