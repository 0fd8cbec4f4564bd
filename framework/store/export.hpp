#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/file.hpp"
#include "tenon/sdk/json.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::store {

struct ExportSummary {
    Path source;
    Path destination;
    std::size_t manifests = 0;  ///< References and version 1 manifests.
    std::size_t schemas = 0;    ///< The distinct objects that they name.
    std::uint64_t bytes = 0;    ///< Of all files in the copy.

    /// `{source, destination, manifests, schemas, bytes}`.
    json::object to_json() const;
};

/// Throws to reject the finished copy, which still holds `incomplete_marker_name`.
using CopyCheck = std::function<void(const Path& copy)>;

struct CopyOptions {
    /// True for a file, by its path from the source, that is not to be copied.
    std::function<bool(std::string_view path)> is_left_out;

    /// The name of a file that the check may add to the copy.
    std::string added_file;
};

/// One file or directory of an export.
struct ExportEntry {
    std::string path;
    FileType type = FileType::file;
    std::optional<std::string> bytes;  ///< Absent for those of the source's file at that path.
    std::optional<Access> access;      ///< Absent for that file's permissions.
};

struct ExportListing {
    ExportSummary summary;             ///< But for `destination` and `bytes`.
    std::vector<ExportEntry> entries;  ///< A directory comes before what it holds.
};

/// What `export_run` would write, for a caller that packs it instead. It refuses the same sources,
/// and writes nothing.
ExportListing list_export(const Path& source, const CopyOptions& options = {});

/// Copies a directory to a new one that holds every schema it needs in its own `schemas/`.
///
/// The source is only read, and shares no inode with the copy. A destination that exists or lies in
/// the source is refused before anything is made, and so are a link, a damaged reference and an
/// incomplete source (INVALID_SCHEMA_SNAPSHOT). Any later failure leaves the marker in the copy,
/// and the same call then starts that copy again. Once this returns, the copy survives power loss.
ExportSummary export_run(const Path& source, const Path& destination, const CopyCheck& check = {},
                         const CopyOptions& options = {});

}  // namespace tenon::store
