#pragma once

#include <string>

#include "tenon/sdk/json.hpp"

namespace tenon::r {

/// A file for `readRDS`, in the text form of version 2 ("R Internals", Serialization Formats). R
/// has no JSON reader of its own, and its parser may round a number's last digit.
///
/// A list becomes a list, a map a named list, and a number a double.
std::string rds_text(const json::value& value);

}  // namespace tenon::r
