#pragma once

#include <string>
#include <vector>

#include "tenon/evidence/run_records.hpp"

namespace tenon::report {

/// The records of one case. One that has only its trace has nothing in the others.
struct CaseEvidence {
    const evidence::Trace& trace;
    const json::value& parameters;
    const std::vector<evidence::InputRecord>& inputs;
    const std::vector<evidence::OutputRecord>& outputs;
    const std::vector<evidence::AttemptRecord>& attempts;

    bool has_failed() const;

    /// A path in the case's directory, from the run.
    std::string path_of(std::string_view inner) const;
    std::string path_of(const evidence::OutputRecord& output) const;
};

/// A view of a run that has passed verification, so that its records agree with its files, it has
/// a document, and no path in them leaves it.
struct RunEvidence {
    Path directory;
    Digest seal;
    std::uint64_t files = 0;  ///< In the seal.
    const evidence::Manifest& manifest;
    const evidence::Provenance& provenance;
    const std::vector<Digest>& signers;
    const std::vector<Fault>& warnings;
    std::vector<CaseEvidence> cases;  ///< In case order.
};

/// Each after those that it depends on. Throws INVALID_RECORD and IO_ERROR.
std::vector<evidence::GraphNode> read_nodes(const RunEvidence& run);

}  // namespace tenon::report
