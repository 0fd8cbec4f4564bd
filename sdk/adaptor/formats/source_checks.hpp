#pragma once

#include <functional>
#include <string>
#include <string_view>

// For sources that an application would use as far as they go, without a word.

namespace tenon {

/// Throws INVALID_SOURCE, naming the file, if `read` throws DAMAGED_FILE.
void require_whole_source(const std::string& name, const std::function<void()>& read);

/// For an STL file from any program, binary or text. Throws DAMAGED_FILE only if it is cut short.
void require_uncut_stl(std::string_view bytes);

}  // namespace tenon
