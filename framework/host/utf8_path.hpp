#pragma once

#include <string_view>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/path.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::host {

/// Throws BAD_USAGE for an absolute path that cannot be given to a worker, whose requests are JSON.
inline void require_utf8_path(const Path& path) {
    if (find_invalid_utf8(path.string()) != std::string_view::npos) {
        throw Error("BAD_USAGE", "the path " + valid_utf8(path.string()) + " is not UTF-8",
                    "rename that directory, or use another");
    }
}

}  // namespace tenon::host
