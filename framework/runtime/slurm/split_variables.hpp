#pragma once

#include <string>
#include <vector>

namespace tenon::runtime::slurm {

/// Variables on their way to a compute node. Slurm writes a job's environment to its own files, and
/// the spool is a file too, so neither may carry a secret. Each carries one half of a one-time pad,
/// which alone says nothing but the length.
struct SplitVariables {
    std::string for_slurm;
    std::string for_spool;
};

/// Splits those of the named variables that this process has.
SplitVariables split_variables(const std::vector<std::string>& names);

/// Sets them in this process, which must have one thread.
void restore_variables(const SplitVariables& halves);

}  // namespace tenon::runtime::slurm
