#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tenon/host/host.hpp"

namespace tenon::host {

struct VerifyOptions {
    /// An adaptor that is absent, or another build of it that disagrees, is a fault.
    bool strict = false;

    /// The folder that holds the document now, for the sources that a run needs its originals of.
    std::optional<Path> sources;

    /// Read those originals wherever they lie, also if the run is someone else's. Otherwise such a
    /// run reaches only below `sources`.
    bool trusted = false;

    /// Files with public keys, each of which must have signed the run.
    std::vector<Path> keys;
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
/// Outside the run it reads only the schema store beside it and the originals that it needs and
/// may.
///
/// Throws NOT_A_RUN and BAD_USAGE. All else that is wrong is in the result.
Verification verify(const Host& host, const Path& run, const VerifyOptions& options = {});

}  // namespace tenon::host
