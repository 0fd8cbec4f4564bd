#pragma once

#include <map>
#include <string>

#include "tenon/sdk/table.hpp"

namespace tenon::workflow {

/// One stray cell turns a column of numbers into text, and the fault then shows in other rows.
/// For each column of text that is mostly numbers: the sentence that names its first stray cell.
std::map<std::string, std::string> explain_text_columns(const Table& table, std::string_view file);

}  // namespace tenon::workflow
