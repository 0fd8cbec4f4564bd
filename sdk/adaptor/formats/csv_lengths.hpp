#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon {

/// Adds the check "tables", for a driver whose report's details map each CSV output to its number
/// of records: a table that was cut at a line end looks whole. A verdict that has failed already is
/// returned as it is.
Verdict with_csv_lengths(const CheckRequest& request, Verdict verdict);

}  // namespace tenon
