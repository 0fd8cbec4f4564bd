#pragma once

#include <cstdint>

#include "tenon/sdk/json.hpp"
#include "tenon/workflow/node.hpp"

// Amounts with units, as node keys take them. Each throws INVALID_VALUE with no place.

namespace tenon::workflow {

/// `500ms`, `90s`, `10m`, `1h30m`, `2d`, or a number of seconds.
Duration read_duration(const json::value& value);

/// `512M`, `4G` or `4GiB`, in powers of 1024, or a number of bytes.
std::uint64_t read_memory(const json::value& value);

/// `true`, `false` or `5%`, from 0 to 1.
double read_share(const json::value& value);

}  // namespace tenon::workflow
