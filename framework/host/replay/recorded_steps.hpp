#pragma once

#include <set>

#include "tenon/cache/read_sets.hpp"
#include "tenon/cache/step_key.hpp"
#include "tenon/host/verified_run.hpp"
#include "tenon/host/verify/originals.hpp"
#include "tenon/parallel/worker_pool.hpp"

namespace tenon::host {

struct RebuiltStep {
    runtime::AttemptJob job;  ///< But for where it runs, and what differs between attempts.

    /// A sentence for each thing outside the run that the step used, and that is no longer as it
    /// was: its plugin, application, programs, variables, dependencies and observed reads.
    std::vector<std::string> drift;
};

/// Makes a worker's job from a case's records, with the programs that this machine has. Safe to use
/// from many threads.
class RecordedSteps {
public:
    /// `sources` is the document's folder, if the user has named it. The other arguments must
    /// outlive it.
    RecordedSteps(const Host& host, const VerifiedRun& run, const std::optional<Path>& sources,
                  parallel::WorkerPool& workers);

    /// Call once, before any step is rebuilt.
    void find_applications(const std::vector<const CaseRecords*>& cases);

    /// Throws what the step lacks: its route, application, programs, secrets or external sources.
    RebuiltStep rebuild(const CaseRecords& records);

    /// Call when steps may have changed something outside their own directories.
    void forget_lookups();

private:
    std::vector<runtime::JobInput> job_inputs(const CaseRecords& records);
    std::string folder_of_node(const evidence::Trace& trace) const;
    cache::KeyedStep find_programs(const workflow::Node& node, const workflow::Step& step,
                                   const evidence::Trace& trace);
    void pass_variables(const evidence::PolicyRecord& policy, RebuiltStep& step) const;
    void note_changed_files(const evidence::Trace& trace, std::vector<std::string>& drift);

    const Host& host_;
    const VerifiedRun& run_;
    const bool has_named_folder_;
    parallel::WorkerPool& workers_;
    const std::set<evidence::Fact> recorded_facts_;

    cache::DigestMemo memo_;
    cache::Surroundings surroundings_;
    cache::ReadSets read_sets_;
    Originals originals_;
    cache::Applications applications_;
    cache::FactSheet facts_;
    cache::StepKeyer keyer_;
};

}  // namespace tenon::host
