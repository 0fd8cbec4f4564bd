#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sabotaged_project.hpp"

namespace tenon::test {

/// A command that writes, in a state of the project.
struct Operation {
    std::string name;
    std::vector<std::string> arguments;
    std::function<void(SabotagedProject&)> prepare;

    /// Whether its work is all there. It checks nothing, and changes nothing.
    std::function<bool(const SabotagedProject&)> is_done;
};

const std::vector<Operation>& operations();

/// Strikes each operation at its calls, in a new project each time, and hands over the wreck. It
/// adds one strike that comes too late. The subject for `is_exhaustive` is the command's name.
void for_each_strike(
    sabotage_kind kind,
    const std::function<void(const SabotagedProject&, const Operation&, const Struck&)>& examine);

/// Each finished run verifies, the operation completes with no repair, and the study then gives
/// the right result from whatever the cache holds.
void check_recovery(const SabotagedProject& project, const Operation& operation);

}  // namespace tenon::test
