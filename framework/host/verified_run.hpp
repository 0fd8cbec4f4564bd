#pragma once

#include <string>
#include <vector>

#include "tenon/evidence/promotion_records.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/evidence/seal.hpp"
#include "tenon/host/host.hpp"

namespace tenon::host {

/// The records of a case, which agree with each other and with the files in its directory.
struct CaseRecords {
    evidence::Trace trace;
    json::value parameters;  ///< Null for a case that has only its trace.
    std::vector<evidence::InputRecord> inputs;
    std::vector<evidence::OutputRecord> outputs;
    std::vector<evidence::AttemptRecord> attempts;
};

/// A file as verification read it, or a directory that a record names.
struct VerifiedEntry {
    std::string path;  ///< From the run.
    Digest sha256;
    bool executable = false;
};

/// A run that has passed verification, with the records that were read for it. No path in them
/// leaves the run, apart from the `source` of an input and the manifest's `document` and
/// `cache_dir`.
struct VerifiedRun {
    Path directory;  ///< With its links resolved.
    bool is_export = false;
    Digest seal;                               ///< The digest of SHA256SUMS.
    std::vector<evidence::SealedFile> sealed;  ///< Its lines.
    evidence::Manifest manifest;               ///< As it was sealed.
    evidence::Provenance provenance;

    std::vector<CaseRecords> cases;                ///< In case order.
    std::vector<evidence::IndexedOutput> outputs;  ///< In case order.

    std::vector<evidence::LedgerEntry> promotions;

    /// The ids of the keys that have signed it. Anyone can make a key, so they prove nothing alone.
    std::vector<Digest> signers;

    /// In byte order of path, the unsealed files included. Only if `ExportCheck` asks for them.
    std::vector<VerifiedEntry> entries;

    std::vector<Fault> warnings;
};

/// What every command that uses a run calls first. It makes the checks of `verify`, except that it
/// never reads the original of a source, so that an export serves as well as its run.
///
/// Throws NOT_A_RUN, or every fault that was found, each naming its file.
VerifiedRun require_verified(const Host& host, const Path& run);

struct ExportCheck {
    bool is_copy = false;  ///< It is the export being made, which still has its marker.
    bool keeps_whole_cases = false;
    bool lists_entries = false;
};

/// The same for `export`, with a warning for each original that `verify` would need.
VerifiedRun require_exportable(const Host& host, const Path& run, const ExportCheck& check);

/// The same without asking any adaptor: the files are as sealed, and the records agree.
VerifiedRun require_intact(const Path& run);

}  // namespace tenon::host
