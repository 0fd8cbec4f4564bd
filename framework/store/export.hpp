#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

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

    /// False for a copy that will be packed and removed, which need not survive power loss.
    bool durable = true;
};

/// Copies a directory to a new one that holds every schema it needs in its own `schemas/`.
///
/// The source is only read, and shares no inode with the copy. A destination that exists or lies in
/// the source is refused before anything is made, and so are a link, a damaged reference and an
/// incomplete source (INVALID_SCHEMA_SNAPSHOT). Any later failure leaves the marker in the copy,
/// and the same call then starts that copy again. Once this returns, the copy survives power loss.
ExportSummary export_run(const Path& source, const Path& destination, const CopyCheck& check = {},
                         const CopyOptions& options = {});

}  // namespace tenon::store
