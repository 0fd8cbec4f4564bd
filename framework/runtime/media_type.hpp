#pragma once

#include <string>

#include "tenon/sdk/content.hpp"

namespace tenon::runtime {

/// By extension, and the same on every machine.
std::string media_type_of(const Path& path, ContentKind kind);

}  // namespace tenon::runtime
