#pragma once

#include <optional>
#include <string_view>

#include "tenon/workflow/element.hpp"

// Telling what the writer of broken YAML most likely meant.

namespace tenon::workflow {

/// A syntax error in libyaml's words.
struct YamlProblem {
    std::string_view problem;
    Position position;
    std::string_view context;  ///< What it was reading. May be empty.
    Position context_position;
};

/// INVALID_YAML at the place of the mistake, which may lie before the place where it came to light.
Fault explain_yaml_problem(std::string_view text, const YamlProblem& problem);

/// A fault, with no place, if a plain scalar shows that valid YAML does not say what was meant: an
/// expression was cut short, or a no-break space was taken for indentation.
std::optional<Fault> misread_scalar_fault(std::string_view scalar);

}  // namespace tenon::workflow
