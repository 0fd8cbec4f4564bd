#pragma once

#include <optional>
#include <variant>

#include "tenon/cache/reuse.hpp"
#include "tenon/evidence/clock.hpp"
#include "tenon/parallel/case_inputs.hpp"
#include "tenon/parallel/run_context.hpp"
#include "tenon/parallel/slurm/cluster.hpp"

namespace tenon::parallel {

/// A case needs an attempt.
struct AttemptWanted {
    Resources resources;
    workflow::Duration delay{0};
};

/// A case's attempt is with Slurm. It holds no thread until that ends.
struct AttemptAway {
    slurm::Posted posted;
};

/// A case has ended, and its directory is complete.
struct EndedCase {
    const workflow::Node* node = nullptr;
    workflow::Outcome outcome;
    evidence::CaseSummary summary;
    std::vector<Fault> faults;

    bool adopted = false;           ///< From the interrupted run that this one resumes.
    bool repeatable = true;         ///< False if it must be run again even if nothing changes.
    std::string unobserved;         ///< Why the kernel did not let its reads be observed.
    std::vector<Fault> run_faults;  ///< Not its own, such as a cache that is full.
};

/// Takes one case from being ready to having a trace. One thread uses it at a time.
///
/// What is wrong with the case fails it. Its calls throw only when the run's own directory cannot
/// be written.
class CaseRun {
public:
    using Next = std::variant<AttemptWanted, AttemptAway, EndedCase>;

    CaseRun(const RunContext& context, VertexId vertex);

    const std::string& id() const { return trace_.node_id; }

    /// Evaluates the case, and ends it unless it has to be executed.
    Next prepare();

    Next attempt(const Grant& grant);

    /// Takes up an attempt that was away, and that ended at that time.
    Next collect(const slurm::Ending& ending, slurm::Time ended);

    /// Ends a case that the run has stopped before. If it `follows_failure`, it may be skipped.
    EndedCase abandon(bool follows_failure);

private:
    std::optional<EndedCase> resolve();
    EndedCase end_nested(workflow::Outcome outcome);
    void take_key();
    std::optional<EndedCase> adopt();
    void place_sources();
    void record_request();
    EndedCase reuse(const cache::Reuse& hit);

    int attempt_number() const { return static_cast<int>(attempts_.attempts.size()) + 1; }

    AttemptWanted want_attempt(workflow::Duration delay = {}) const;
    void begin_attempt(bool keeps_sources);
    runtime::AttemptReport perform_here(const Grant& grant);
    Next send_away();
    Next conclude_attempt(runtime::AttemptReport report, int pardons = 0);
    void review(runtime::AttemptReport& report);
    void record_attempt(const runtime::AttemptReport& report);
    std::optional<AttemptWanted> retry_after(const runtime::AttemptReport& report, int pardons);
    EndedCase accept(runtime::AttemptReport report);
    void store(evidence::StepResult result, const SettledReads& settled);

    EndedCase judge(evidence::Status status, const evidence::StepResult& result);
    EndedCase fail(std::vector<Fault> faults);
    EndedCase end(evidence::Status status);

    const RunContext& context_;
    VertexId vertex_;
    CaseBook::Name name_;
    evidence::Time started_;
    evidence::CaseWriter writer_;
    evidence::Trace trace_;
    EndedCase ended_;

    workflow::Step step_;
    std::optional<CaseInputs> inputs_;
    cache::KeyedStep keyed_;
    bool has_stale_entry_ = false;
    bool is_placed_ = false;
    bool is_request_recorded_ = false;
    evidence::AttemptList attempts_;
    evidence::Time attempt_started_;
    int retries_made_ = 0;

    // Of a case that runs on Slurm.
    bool needs_own_task_ = false;
    std::optional<evidence::SlurmRecord> where_;
    std::optional<evidence::Time> finished_;  ///< When its last attempt did, by the node's clock.
};

}  // namespace tenon::parallel
