#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/evidence/promotion_records.hpp"
#include "tenon/host/host.hpp"

namespace tenon::host {

struct PromoteRequest {
    Path run;
    std::string node;  ///< A node's name, or one case's id.
    std::string output;
    std::string destination;  ///< A path with `{axis}` fields. After a final slash comes the
                              ///< output's own name.
    bool force = false;       ///< Replace files that differ.
    std::string environment = "local";  ///< A name for where the outputs go, for the record.
};

struct PromotedCase : evidence::PromotedOutput {
    bool copied = false;  ///< False if the destination was equal already.
};

BOOST_DESCRIBE_STRUCT(PromotedCase, (evidence::PromotedOutput), (copied))

struct Promoted {
    Path run;
    std::vector<PromotedCase> promoted;  ///< In case order.
    std::optional<Path> record;          ///< Absent if the ledger had all of it already.
    std::vector<Fault> warnings;         ///< Among them, each case that did not succeed.
};

BOOST_DESCRIBE_STRUCT(Promoted, (), (run, promoted, record, warnings))

/// Verifies a run, copies an output of each case named to its destination, and records that in the
/// run. Every destination is checked before anything is written. A later failure, or a kill, leaves
/// whole files and a run that verifies, and the same request then does the rest.
Promoted promote(const Host& host, const PromoteRequest& request);

}  // namespace tenon::host
