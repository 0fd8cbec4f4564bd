#pragma once

#include <string>

#include "tenon/sdk/json.hpp"

namespace tenon::octave {

/// A file for `load`, in Octave's text format, with the one variable `data`. Octave's JSON reader
/// may round a number's last digits.
///
/// A list becomes a cell array with one row, and a map one with two: its keys above its values.
/// Text becomes a row of uint8.
std::string data_text(const json::value& value);

}  // namespace tenon::octave
