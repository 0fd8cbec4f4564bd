#pragma once

#include <string>

#include "tenon/workflow/node.hpp"

namespace tenon::workflow {

/// Sets one member of a `slurm` map: true is a flag, and false or null takes the option away.
/// Throws INVALID_VALUE, with no place, for an option that Tenon must set itself.
void set_slurm_option(SlurmOptions& options, const std::string& name, const json::value& value);

}  // namespace tenon::workflow
