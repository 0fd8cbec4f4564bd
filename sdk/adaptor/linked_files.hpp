#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "tenon/sdk/include_search.hpp"

namespace tenon {

/// For an application that looks from the folder of the file that holds a link, and nowhere else.
/// A missing file is INVALID_VALUE at `pointer`.
ModelFile follow_link(IncludeSearch& search, const ModelFile& from, const std::string& link,
                      const std::string& pointer);

/// Joins the results of the searches from several main files, which share the step's directory.
/// Two files that would get one name are INVALID_VALUE at `pointer`.
void add_found_sources(FoundSources& all, const FoundSources& more, const std::string& pointer);

/// The last part of a path, also of one from Windows.
std::string bare_name(const std::string& path);

/// The name under which `files` replaces a linked file: the link itself, or else its bare name.
std::optional<std::string> swapped_name(const json::object& fields, const std::string& link);

/// For an application that opens nothing but links, and the directory "fonts". It would quietly use
/// the old file, so a name in `files` that holds none of the `linked` names is INVALID_VALUE.
void require_linked_swaps(const json::object& fields, const std::set<std::string>& linked);

/// False inside a directory that is used in place, whose files are the user's own.
bool is_private_copy(const Path& step_directory, const Path& location);

/// Before a staged file is edited. Throws INVALID_SOURCE unless it is a private copy.
void require_private_copy(const Path& step_directory, const std::string& name);

/// Writes a new file in the step's directory, perhaps in place of a staged one, which may be a link
/// to the user's own. Throws INVALID_SOURCE unless it is a private copy.
void write_step_file(const Path& step_directory, const std::string& name, std::string_view bytes);

}  // namespace tenon
