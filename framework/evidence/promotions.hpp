#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/evidence/amendment.hpp"
#include "tenon/evidence/promotion_records.hpp"
#include "tenon/evidence/run_records.hpp"

// The records of a run's promotions, and what is derived from them: the ledger, and the summary in
// the manifest.

namespace tenon::evidence {

struct RecordedPromotion : Promotion {
    std::string path;  ///< From the run.
    Digest sha256;
};

PromotedOutput promoted_to(std::string destination, const IndexedOutput& output);

/// Oldest first. Throws FILE_ADDED, FILE_CHANGED or INVALID_RECORD for each file in promotions/
/// that is neither the ledger nor a record under its own digest.
std::vector<RecordedPromotion> read_promotions(const Path& run);

PromotionLedger ledger_of(std::span<const RecordedPromotion> promotions);

/// What manifest.json is to hold, given the text of manifest.finalized.json.
std::string manifest_text(std::string_view finalized,
                          std::span<const RecordedPromotion> promotions);

/// Commits a promotion as the next after `promotions`, which must be all that the run has, and
/// adds it to them.
void commit_promotion(Amendment& amendment, Promotion promotion,
                      std::vector<RecordedPromotion>& promotions);

/// Brings the ledger up to date, and then the manifest. So the records are never behind the ledger,
/// nor the ledger behind the manifest, whenever a kill comes.
void list_promotions(Amendment& amendment, std::span<const RecordedPromotion> promotions);

}  // namespace tenon::evidence
