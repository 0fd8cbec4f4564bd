#pragma once

#include "tenon/host/verified_run.hpp"
#include "tenon/host/verify/sealed_folder.hpp"

namespace tenon::host {

/// For the top of a run, which leaves out the directories of its cases.
FolderRules top_folder_rules(bool is_export);

/// Reads an undamaged top folder, and gives `run` its manifest and provenance. Throws unless the
/// other records, the documents and the sets of reads are those that these two name.
void check_top_records(SealedFolder& top, VerifiedRun& run);

}  // namespace tenon::host
