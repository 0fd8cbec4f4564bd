#pragma once

#include <vector>

#include "tenon/host/host.hpp"
#include "tenon/store/export.hpp"

namespace tenon::host {

struct ExportOptions {
    bool ro_crate = false;  ///< Add ro-crate-metadata.json. Only for a run of Tenon's.
};

struct Exported {
    store::ExportSummary summary;
    std::vector<Fault> warnings;  ///< What verification had to do without.
};

/// Makes a portable copy of any directory that holds schema references, as `store::export_run`
/// does. A run of Tenon's must be sealed and idle, and its copy is complete only once it has
/// verified. Absent adaptors do not stop it, and it reads no original.
///
/// A destination that ends in ".zip" becomes one file with the same in it, whole or not at all.
Exported export_run(const Host& host, const Path& source, const Path& destination,
                    const ExportOptions& options = {});

}  // namespace tenon::host
