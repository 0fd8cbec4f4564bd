#pragma once

#include "tenon/host/verified_run.hpp"
#include "tenon/store/export.hpp"

namespace tenon::host {

/// Packs an export straight from its source as the new file `archive`, which appears whole and
/// durable or not at all. It is written in a temporary directory beside that; what a kill leaves
/// there, the same call removes. `archive` has the links in its directory resolved.
///
/// `run` is the source with its entries, if it is a run. Throws FILE_CHANGED unless what is packed
/// is just what was verified.
store::ExportSummary publish_archive(const Host& host, store::ExportListing listing,
                                     const VerifiedRun* run, const Path& archive);

}  // namespace tenon::host
