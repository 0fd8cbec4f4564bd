#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "tenon/report/run_evidence.hpp"

namespace tenon::report {

/// Distinct JSON texts, a line each. The page parses a line only when it is needed.
class PartPool {
public:
    /// The number of its line, from 0.
    int add(std::string_view text);

    std::size_t bytes() const { return bytes_; }

    std::string text() const;

private:
    std::deque<std::string> lines_;
    std::unordered_map<std::string_view, int> numbers_;
    std::size_t bytes_ = 0;
};

/// The lines of the pool that hold a case's parts.
struct CaseParts {
    int outcome = 0;
    std::vector<int> details;  ///< Empty if they are left out.
    std::vector<int> logs;     ///< Of its stdout and stderr. Empty if it has none.
};

struct CaseSelection {
    PartPool pool;
    std::vector<CaseParts> parts;       ///< For each case.
    std::vector<std::string> left_out;  ///< Sentences for the reader.
};

/// Chooses the details and log tails that fit the page. Failed cases come first, and then the nodes
/// take turns, so that a large sweep does not crowd out the node that sums it up.
CaseSelection select_cases(const RunEvidence& run);

}  // namespace tenon::report
