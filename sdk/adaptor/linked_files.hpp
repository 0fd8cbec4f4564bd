#pragma once

#include <string>

#include "tenon/sdk/include_search.hpp"

namespace tenon {

/// For an application that looks from the folder of the file that holds a link, and nowhere else.
/// A missing file is INVALID_VALUE at `pointer`.
ModelFile follow_link(IncludeSearch& search, const ModelFile& from, const std::string& link,
                      const std::string& pointer);

/// Joins the results of the searches from several main files, which share the step's directory.
/// Two files that would get one name are INVALID_VALUE at `pointer`.
void add_found_sources(FoundSources& all, const FoundSources& more, const std::string& pointer);

}  // namespace tenon
