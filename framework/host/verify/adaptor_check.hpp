#pragma once

#include "tenon/host/verify.hpp"
#include "tenon/host/verify/case_records.hpp"
#include "tenon/host/verify/findings.hpp"
#include "tenon/host/verify/originals.hpp"
#include "tenon/parallel/worker_pool.hpp"

namespace tenon::host {

/// Asks each installed adaptor for its verdict again, and settles which originals a case needs.
/// Safe to use from many threads.
class AdaptorCheck {
public:
    /// The arguments must outlive it.
    AdaptorCheck(const Host& host, const VerifyOptions& options, Originals& originals,
                 Findings& findings);

    /// True if the case's adaptor was asked, and agrees with the trace.
    bool confirms(const Path& case_directory, const CaseRecords& records);

private:
    bool check_external_sources(const CaseRecords& records);
    void check_retained_sources(const CaseRecords& records, std::string_view need);
    bool check_original(const CaseRecords& records, const evidence::InputRecord& input,
                        std::string_view need);
    CheckRequest request_for(const Path& case_directory, const CaseRecords& records) const;
    bool ask_again(const registry::Route& route, const Path& case_directory,
                   const CaseRecords& records);
    void report_absence(const std::string& route);
    void report_disagreement(const registry::Route& route, const evidence::Trace& trace,
                             std::string_view difference);
    void report(Fault fault, bool is_tolerated);

    const registry::Registry& registry_;
    const VerifyOptions& options_;
    Originals& originals_;
    Findings& findings_;
    parallel::WorkerPool workers_;
};

}  // namespace tenon::host
