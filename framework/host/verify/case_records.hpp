#pragma once

#include <span>
#include <vector>

#include "tenon/evidence/node_records.hpp"
#include "tenon/host/verify/retained_schemas.hpp"
#include "tenon/host/verify/sealed_folder.hpp"

namespace tenon::host {

/// The records of a case, which agree with each other and with the files in its directory.
struct CaseRecords {
    evidence::Trace trace;
    json::value parameters;  ///< Null for a case that has only its trace.
    std::vector<evidence::InputRecord> inputs;
    std::vector<evidence::OutputRecord> outputs;
};

const FolderRules& case_folder_rules();

/// Reads an undamaged folder. Throws unless its records agree and account for all of it.
CaseRecords check_case_records(SealedFolder& folder, const std::string& node_id,
                               RetainedSchemas& schemas);

}  // namespace tenon::host
