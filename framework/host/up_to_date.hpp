#pragma once

#include <functional>
#include <optional>

#include "tenon/host/site.hpp"

namespace tenon::host {

struct CurrentRun {
    Path directory;
    evidence::Manifest manifest;
};

/// A successful run of the site's document that `matches`, whose facts and observed reads all still
/// hold, and whose outputs are intact. It reads no document and checks each distinct file once.
std::optional<CurrentRun> find_current_run(
    Site& site, const std::function<bool(const evidence::Fingerprints&)>& matches);

}  // namespace tenon::host
