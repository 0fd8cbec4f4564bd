#pragma once

#include "tenon/runtime/workshop.hpp"

namespace tenon::runtime {

/// Asks an application for its version. Empty if it does not say.
std::string measure_version(Workshop& workshop, const VersionQuery& query);

}  // namespace tenon::runtime
