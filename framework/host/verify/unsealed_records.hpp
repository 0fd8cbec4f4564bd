#pragma once

#include <vector>

#include "tenon/evidence/signatures.hpp"
#include "tenon/host/verified_run.hpp"
#include "tenon/host/verify/findings.hpp"
#include "tenon/host/verify/sealed_folder.hpp"

// What `promote` and `sign` add to a sealed run. `top` is undamaged.

namespace tenon::host {

struct CheckedPromotions {
    std::vector<evidence::LedgerEntry> ledger;  ///< As the records give it.
    std::vector<VerifiedEntry> files;           ///< Those in promotions/.
};

/// Throws unless each record names sealed outputs of `run`, and the ledger and the manifest are
/// what the records give. They may lack the newest records, as after a kill: that is a warning.
///
/// It reads the ledger and then the records, and `top` has read the manifest before. That is the
/// reverse of the order of writing, so a promotion under way does no harm.
CheckedPromotions check_promotions(SealedFolder& top, const VerifiedRun& run, Findings& findings);

/// Throws unless the signatures are sound, and each of the keys has made one. Returns the signers.
std::vector<Digest> check_signatures(SealedFolder& top, const Digest& seal,
                                     const std::vector<evidence::PublicKey>& keys);

/// What an amendment leaves when it is killed is no evidence and no fault, but is not kept quiet.
void warn_of_amendment_scratch(const Path& run, Findings& findings);

}  // namespace tenon::host
