#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/adaptor/driver.hpp"
#include "tenon/sdk/include_search.hpp"

// For routes that run a user's script whose parameters and results are plain variables. Their
// drivers report as driver.hpp describes, but read a request in the application's own format.

namespace tenon {

/// `with_script_fields`, and `values`, `plots`, `plot_format`, `plot_size`, `seed` and `warnings`.
std::string with_workspace_fields(std::string_view schema);

/// Writes the driver, and declares its report, each plot as <name>.<format>, and the user's
/// `outputs`. The caller adds the driver's request and the command.
Plan workspace_plan(const json::object& fields, const DriverFiles& driver);

/// The paths that a script's texts may stand for: each text, and neighbours joined as folder and
/// file. Only those in or below the script's folder.
std::vector<std::string> paths_in_texts(const std::vector<std::string>& texts);

/// Reads a script, and gives the paths of the files that it may use.
using ScriptReader = std::function<std::vector<std::string>(const ModelFile& script)>;

/// Reads the main script and, to any depth, each input or used file that has the extension. A file
/// that the step is to write is never staged, since a stale copy would pass for the output.
/// False if one of the scripts is the output of a node that has yet to run.
bool read_scripts(IncludeSearch& search, const std::vector<InputFile>& inputs,
                  const json::object& fields, std::string_view extension, const ScriptReader& read);

/// Throws INVALID_VALUE for a parameter that is none of the names that the scripts use.
void require_used_parameters(const json::object& fields, const std::set<std::string>& used);

/// The reply of "sources", with the names of the values.
FoundSources workspace_sources(const IncludeSearch& search, const json::object& fields);

}  // namespace tenon
