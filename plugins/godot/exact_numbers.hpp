#pragma once

#include "tenon/sdk/json.hpp"

// Godot's JSON reads every number as an inexact double, and writes six decimals. So a number that
// would suffer crosses as its 64 bits: {"tenon-float": [high, low]}, or "tenon-int". variants.gd is
// the other side.

namespace tenon::godot {

void encode_numbers(json::value& tree);
void decode_numbers(json::value& tree);

}  // namespace tenon::godot
