#pragma once

#include <string>
#include <vector>

#include "tenon/sdk/content.hpp"
#include "tenon/sdk/record.hpp"

// The records in promotions/. docs/run-layout.md describes them for readers.

namespace tenon::evidence {

struct PromotedOutput {
    std::string node;
    std::string node_id;
    std::string output;
    std::string path;  ///< From the run.
    ContentKind kind = ContentKind::file;
    std::uint64_t size = 0;
    Digest sha256;
    Digest producer_fingerprint;
    std::string destination;  ///< Absolute. It informs, and is never read.

    bool operator==(const PromotedOutput&) const = default;
};

BOOST_DESCRIBE_STRUCT(PromotedOutput, (),
                      (node, node_id, output, path, kind, size, sha256, producer_fingerprint,
                       destination))

/// All that one call of `promote` did. Its file is named by the digest of its text.
struct Promotion {
    std::string version = "tenon.promotion/1";
    std::uint64_t sequence = 0;  ///< From 1.
    std::string run_id;
    Digest seal;
    std::string time;
    std::string source_environment;  ///< The platform on which the run was made.
    std::string target_environment;  ///< The user's name for where the outputs went.
    std::vector<PromotedOutput> outputs;
};

BOOST_DESCRIBE_STRUCT(Promotion, (),
                      (version, sequence, run_id, seal, time, source_environment,
                       target_environment, outputs))

/// One item of the manifest's `run_summary.promoted_outputs`.
struct PromotionSummary {
    std::string node_id;
    std::string output;
    Digest sha256;
    std::string destination;
};

BOOST_DESCRIBE_STRUCT(PromotionSummary, (), (node_id, output, sha256, destination))

struct LedgerEntry : PromotionSummary {
    std::string time;
    std::string target_environment;
    std::string record;  ///< From the run.
};

BOOST_DESCRIBE_STRUCT(LedgerEntry, (PromotionSummary), (time, target_environment, record))

/// Each promoted output, oldest first.
struct PromotionLedger {
    std::string version = "tenon.promotions/1";
    std::vector<LedgerEntry> promotions;
};

BOOST_DESCRIBE_STRUCT(PromotionLedger, (), (version, promotions))

}  // namespace tenon::evidence
