#pragma once

#include <pugixml.hpp>
#include <vector>

#include "tenon/sdk/adaptor/fonts.hpp"
#include "tenon/sdk/include_search.hpp"

namespace tenon::shotcut {

/// Finds the files that a project uses, also through projects that it holds, and points it at their
/// staged names. melt would render a missing one as a card that says INVALID; here it is
/// INVALID_VALUE, as is a name in `files` that no project has. With a `step_directory`, it also
/// makes those inner projects ready for melt. Returns the fonts that the projects name.
std::vector<FontUse> follow_clips(IncludeSearch& search, pugi::xml_document& project,
                                  const json::object& fields,
                                  const std::optional<Path>& step_directory);

/// For a project that has staged names. It loses its own consumer, what is switched off and so need
/// not load, and each name that MLT would misread.
void adapt_for_melt(pugi::xml_document& project, const Path& step_directory);

}  // namespace tenon::shotcut
