#pragma once

#include <vector>

#include "tenon/host/route_report.hpp"

namespace tenon::host {

/// The top-level properties of a schema but `version`, in its own order, for a person to read.
std::vector<FieldInfo> schema_fields(const json::value& schema);

}  // namespace tenon::host
