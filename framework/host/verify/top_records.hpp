#pragma once

#include "tenon/evidence/run_records.hpp"
#include "tenon/host/verify/sealed_folder.hpp"

namespace tenon::host {

/// For the top of a run, which leaves out the directories of its cases.
FolderRules top_folder_rules(bool is_export);

/// Reads an undamaged top folder. Throws unless both manifests are equal, and the other records,
/// the documents and the sets of reads are those that the manifest and the provenance name.
evidence::Manifest check_top_records(SealedFolder& top);

}  // namespace tenon::host
