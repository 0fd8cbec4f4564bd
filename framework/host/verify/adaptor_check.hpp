#pragma once

#include <span>

#include "tenon/host/verify/case_records.hpp"
#include "tenon/host/verify/findings.hpp"
#include "tenon/host/verify/originals.hpp"
#include "tenon/parallel/worker_pool.hpp"

namespace tenon::host {

/// What the hooks are told of a case that has outputs. `originals` is needed only if one of its
/// sources was not retained.
CheckRequest check_request_for(const Path& case_directory, const CaseRecords& records,
                               const Originals* originals);

/// Asks each installed adaptor for its verdict again, and settles which originals a case needs.
/// Safe to use from many threads.
class AdaptorCheck {
public:
    struct Case {
        Path directory;
        CaseRecords* records = nullptr;
    };

    struct Rules {
        bool strict = false;

        /// Without them, a case that needs one is not asked about.
        Originals* originals = nullptr;
        bool only_warns_of_originals = false;
    };

    /// The host, the originals and the findings must outlive it.
    AdaptorCheck(const Host& host, Rules rules, Findings& findings);

    /// Returns the number of cases whose adaptor was asked, and agrees with the trace.
    std::size_t confirm(std::span<const Case> cases);

private:
    const registry::Route* route_to_ask(const CaseRecords& records);
    bool accepts_parameters(const registry::Route& route, const CaseRecords& records);
    bool check_external_sources(const CaseRecords& records);
    void check_retained_sources(const CaseRecords& records, std::string_view need);
    bool check_original(const CaseRecords& records, const evidence::InputRecord& input,
                        std::string_view need);
    std::vector<runtime::Recheck> ask_worker(const registry::Route& route,
                                             std::span<const Case> cases);
    std::size_t ask_again(const registry::Route& route, std::span<const Case> cases);
    bool agrees(const registry::Route& route, const CaseRecords& records, runtime::Recheck& answer);
    void report_absence(const std::string& route);
    void report_disagreement(const registry::Route& route, const evidence::Trace& trace,
                             std::string_view difference);
    void report(Fault fault, bool is_tolerated);

    const registry::Registry& registry_;
    const Rules rules_;
    Findings& findings_;
    parallel::WorkerPool workers_;
};

}  // namespace tenon::host
