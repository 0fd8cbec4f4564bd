#pragma once

#include <string>

#include "tenon/host/verified_run.hpp"
#include "tenon/host/verify/retained_schemas.hpp"
#include "tenon/host/verify/sealed_folder.hpp"

namespace tenon::host {

const FolderRules& case_folder_rules();

/// Reads an undamaged folder. Throws unless its records agree and account for all of it.
CaseRecords check_case_records(SealedFolder& folder, const std::string& node_id,
                               RetainedSchemas& schemas);

}  // namespace tenon::host
