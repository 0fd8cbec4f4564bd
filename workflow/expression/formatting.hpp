#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tenon/workflow/expression/value.hpp"

// Values as text. Faults have no place.

namespace tenon::workflow {

/// Text as it is, a number as `number_text`, a list or a map as JSON. Null and files are faults.
std::string text_of(const json::value& value);

/// Fills the fields of a pattern as Python does: `{}`, `{1}`, `{:.2f}`, `{:03d}`, `{{`.
std::string format_values(std::string_view pattern, std::span<const Value> values);

/// The fault of a file that is used where text is wanted.
[[noreturn]] void refuse_file_as_text();

}  // namespace tenon::workflow
