#pragma once

#include <string_view>

#include "tenon/sdk/path.hpp"

// What the schema store must know of Tenon's runs and output roots, to tell a reference from
// payload that is named like one.

namespace tenon::store {

/// In a run. It is written first, when the run is claimed.
constexpr std::string_view run_schema_name = "run.schema.json";
constexpr std::string_view run_schema_version = "tenon.run-schema/1";

/// In a run: a directory for each case.
constexpr std::string_view nodes_name = "nodes";

/// In a run and in each case's directory: scratch, which is neither inspected nor exported.
constexpr std::string_view work_name = "work";

/// In a run and in each case's directory: the document that the reference beside it describes.
constexpr std::string_view authored_name = "authored.json";

/// In an output root. The cache is Tenon's only when the state directory is beside it.
constexpr std::string_view state_name = ".tenon";
constexpr std::string_view cache_name = "cache";
constexpr std::string_view latest_name = "latest";

/// True if the directory holds a `run.schema.json` of Tenon's version. In such a run the only
/// references are its own and those directly in `nodes/<id>/`.
bool is_tenon_run(const Path& directory);

/// True for a Tenon run, and for another program's workflow or study output. What counts is the
/// version in its records, never a file's name alone.
bool is_enclosing_output(const Path& directory);

}  // namespace tenon::store
