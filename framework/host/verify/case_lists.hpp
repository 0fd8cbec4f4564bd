#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "tenon/evidence/case_writer.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/host/verify/case_records.hpp"

namespace tenon::host {

/// One case of lineage.snapshot.json or of verification.json.
struct ListedCase {
    std::string node_id;
    std::vector<evidence::Origin> inputs;
    std::map<std::string, Digest> outputs;
    std::vector<Check> checks;
};

/// The records at the top of a run that list every case.
class CaseLists {
public:
    /// Reads an undamaged top folder.
    explicit CaseLists(SealedFolder& top);

    /// Throws unless they and the manifest say of the cases what the cases' own records do, and
    /// each input is its producer's output. `cases` are all those of the run, in any order.
    /// Moves them to `run`, in case order, with the index of outputs. Call it once.
    void check(std::vector<CaseRecords> cases, VerifiedRun& run);

private:
    std::vector<const CaseRecords*> check_plan() const;
    void check_lineage(const std::vector<const CaseRecords*>& ordered) const;
    void check_listed_checks(const std::vector<const CaseRecords*>& ordered) const;
    void check_output_index(const std::vector<const CaseRecords*>& ordered,
                            const evidence::RunSummary& summary) const;
    void check_producers(const CaseRecords& consumer) const;

    SealedFolder& top_;
    evidence::RunPlan plan_;
    evidence::OutputIndex index_;
    std::vector<ListedCase> lineage_;
    std::vector<ListedCase> checks_;
    std::unordered_map<std::string_view, const CaseRecords*> by_id_;
};

/// Drops what `CaseLists` does not need of a case, since those of a whole run are kept at once.
void keep_only_listed_parts(CaseRecords& records);

}  // namespace tenon::host
