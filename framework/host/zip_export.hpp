#pragma once

#include <functional>

#include "tenon/host/host.hpp"

namespace tenon::host {

/// Has `fill` make a new directory from `source`, and packs that as the new file `archive`, which
/// appears whole and durable or not at all. The directory lies in a temporary one beside the
/// archive; what a kill leaves of that, the same call removes. Both paths have their links
/// resolved.
void publish_zip(const Host& host, const Path& source, const Path& archive,
                 const std::function<void(const Path& directory)>& fill);

}  // namespace tenon::host
