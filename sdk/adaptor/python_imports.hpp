#pragma once

#include "tenon/sdk/include_search.hpp"

namespace tenon {

/// Finds the modules and packages beside the search's main file that it imports, to any depth.
/// It reads statements that start a line, so a module whose name is computed must be in `files`.
void find_python_imports(IncludeSearch& search);

/// A `sources` hook for a route whose field `script`, if given, is in Python.
FoundSources python_script_sources(const SourcesRequest& request);

}  // namespace tenon
