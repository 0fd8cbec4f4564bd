#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/plugin.hpp"

// What the two routes share: both open a scene, import into it, run a script and set properties.

namespace tenon::blender {

Adaptor export_adaptor();
Adaptor render_adaptor();

/// With the shared fields, outputs, values and hooks. The caller adds those of its route.
Adaptor shared_adaptor(std::string_view own_schema);

/// Runs `main` in Blender, and declares `own_outputs` and then the user's.
Plan blender_plan(const PlanRequest& request, std::string_view main,
                  const std::vector<DeclaredOutput>& own_outputs);

/// Finds what the scene, the imports and the script pull in. `own_values` are as declared.
FoundSources blender_sources(const SourcesRequest& request,
                             const std::map<std::string, std::string>& own_values);

/// The checks of the report, the log and the formats, with the report's values.
Verdict judge_blender_run(const CheckRequest& request);

}  // namespace tenon::blender
