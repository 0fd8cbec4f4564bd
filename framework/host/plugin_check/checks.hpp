#pragma once

#include <string>

#include "tenon/host/plugin_check/trial.hpp"

// Each throws if the route fails it. What it returns is advice, or empty.

namespace tenon::host::conformance {

std::string check_schema(Trial& trial);
std::string check_plan(Trial& trial);
std::string check_example(Trial& trial);

// These need the example's run.
std::string check_snapshot(Trial& trial);
std::string check_verification(Trial& trial);
std::string check_damaged_outputs(Trial& trial);
std::string check_retained_inputs(Trial& trial);

}  // namespace tenon::host::conformance
