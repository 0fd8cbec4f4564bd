#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "tenon/host/host.hpp"

namespace tenon::host {

struct VerifiedRun;

struct VerifyOptions {
    /// An adaptor that is absent, or another build of it that disagrees, is a fault.
    bool strict = false;

    /// The folder that holds the document now, for the sources that a run needs its originals of.
    std::optional<Path> sources;

    /// Files with public keys, each of which must have signed the run.
    std::vector<Path> keys;

    /// For the copy that an export is making: it still has the mark of an incomplete export, and
    /// an original that cannot be found is only a warning.
    bool is_export_in_progress = false;

    /// Is given the run if it verifies. What it throws is not caught.
    std::function<void(const VerifiedRun&)> on_verified;
};

struct Verification {
    Path run;
    bool verified = false;       ///< There are no faults.
    std::optional<Digest> seal;  ///< The digest of SHA256SUMS, which identifies the run.
    std::uint64_t files = 0;
    std::uint64_t cases = 0;
    std::uint64_t rechecked = 0;  ///< The cases whose adaptor has confirmed its verdict.
    std::uint64_t promoted = 0;   ///< The entries that the ledger of promotions should have.
    std::vector<Digest> signers;  ///< The ids of the keys that have signed it.
    std::vector<Fault> warnings;
    std::vector<Fault> faults;  ///< By `path`, which is from the run for a file in it.
};

BOOST_DESCRIBE_STRUCT(Verification, (),
                      (run, verified, seal, files, cases, rechecked, promoted, signers, warnings,
                       faults))

/// Hashes a run again, holds its records against each other and against its retained schemas, and
/// repeats each installed adaptor's checks. It writes nothing and follows no link in the run.
/// Outside the run it reads only the schema store beside it and the originals that it needs.
///
/// Throws NOT_A_RUN and BAD_USAGE. All else that is wrong is in the result.
Verification verify(const Host& host, const Path& run, const VerifyOptions& options = {});

}  // namespace tenon::host
