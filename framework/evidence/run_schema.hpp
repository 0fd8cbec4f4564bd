#pragma once

#include <string>
#include <string_view>

namespace tenon::evidence {

// The versions of the records that are written a piece at a time. The others state their own.
constexpr std::string_view graph_version = "tenon.graph/1";
constexpr std::string_view lineage_version = "tenon.lineage/1";
constexpr std::string_view verification_version = "tenon.verification/1";
constexpr std::string_view events_version = "tenon.events/1";
constexpr std::string_view timeline_version = "tenon.timeline/1";
constexpr std::string_view checkpoint_version = "tenon.checkpoint/1";

/// run.schema.json: which files a run and its cases have, when, and in which version.
std::string run_schema_text();

}  // namespace tenon::evidence
