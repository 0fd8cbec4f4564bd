#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/protocol.hpp"

namespace tenon {

/// The files that lie beside a source and share its stem, such as a shapefile's ".dbf". They are
/// staged under the stem of `input`, the source's staged name. An input that has such a name
/// already wins, and the output of a node has no sidecars.
FoundSources find_sidecars(const std::vector<InputFile>& inputs, const std::string& input,
                           const std::vector<std::string>& extensions);

}  // namespace tenon
