#pragma once

#include <string_view>

namespace tenon::cache {

/// True for what changes without changing results, such as /proc or the loader's cache.
bool is_volatile_system_path(std::string_view path);

}  // namespace tenon::cache
