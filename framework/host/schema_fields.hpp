#pragma once

#include <vector>

#include "tenon/host/route_report.hpp"

namespace tenon::host {

/// The properties of a schema but `version`, in its own order, for a person to read. Each is
/// followed by those within it.
std::vector<FieldInfo> schema_fields(const json::value& schema);

}  // namespace tenon::host
