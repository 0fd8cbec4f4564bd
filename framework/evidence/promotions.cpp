#include "tenon/evidence/promotions.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::evidence {
namespace {

constexpr std::uint64_t largest_promotion = 2UL << 30;

[[noreturn]] void refuse_promotion_file(const char* code, const std::string& path,
                                        std::string_view problem) {
    throw Error(Fault{.code = code, .message = fmt::format("{} {}", path, problem), .path = path});
}

RecordedPromotion read_promotion(const Path& run, const std::string& path, FileType type) {
    const std::optional<Digest> named = Digest::parse(Path(path).stem().string());
    if (type != FileType::file || !named || promotion_path(*named) != path) {
        refuse_promotion_file("FILE_ADDED", path, "has been added: it is no record of a promotion");
    }

    const std::string text = File::open(run / path, Links::refuse).read_all(largest_promotion);
    if (Digest::of(text) != *named) {
        refuse_promotion_file("FILE_CHANGED", path,
                              "has changed: its digest is not the one in its name");
    }
    return {parse_record_file<Promotion>(text, path), path, *named};
}

}  // namespace

PromotedOutput promoted_to(std::string destination, const IndexedOutput& output) {
    return {.node = output.node,
            .node_id = output.node_id,
            .output = output.name,
            .path = output.path,
            .kind = output.kind,
            .size = output.size,
            .sha256 = output.sha256,
            .producer_fingerprint = output.producer_fingerprint,
            .destination = std::move(destination)};
}

std::vector<RecordedPromotion> read_promotions(const Path& run) {
    const Path folder = run / run_file::promotions;
    if (!status_of(folder, Links::refuse).is_directory()) {
        return {};
    }

    std::vector<RecordedPromotion> promotions;
    std::vector<Fault> faults;
    for (const DirectoryEntry& entry : list_directory(folder)) {
        const std::string path = fmt::format("{}/{}", run_file::promotions, entry.name);
        try {
            if (path != run_file::promotion_ledger || entry.type != FileType::file) {
                promotions.push_back(read_promotion(run, path, entry.type));
            }
        } catch (const Error& error) {
            faults.push_back(error.fault());
        }
    }
    if (!faults.empty()) {
        throw Error(std::move(faults));
    }

    std::ranges::stable_sort(promotions, {}, &Promotion::sequence);
    return promotions;
}

PromotionLedger ledger_of(std::span<const RecordedPromotion> promotions) {
    PromotionLedger ledger;
    for (const RecordedPromotion& promotion : promotions) {
        for (const PromotedOutput& promoted : promotion.outputs) {
            ledger.promotions.push_back(
                {{promoted.node_id, promoted.output, promoted.sha256, promoted.destination},
                 promotion.time,
                 promotion.target_environment,
                 promotion.path});
        }
    }
    return ledger;
}

std::string manifest_text(std::string_view finalized,
                          std::span<const RecordedPromotion> promotions) {
    if (promotions.empty()) {
        return std::string(finalized);
    }

    json::array summary;
    for (const LedgerEntry& entry : ledger_of(promotions).promotions) {
        summary.push_back(parse_record_json(message_text<PromotionSummary>(entry)));
    }

    // As a tree, so that the keys of a later version are kept.
    auto manifest = parse_record<json::object>(finalized);
    json::value& run_summary = manifest["run_summary"];
    if (!run_summary.is_object()) {
        run_summary.emplace_object();
    }
    run_summary.get_object()["promoted_outputs"] = std::move(summary);
    return record_text(manifest, 3);
}

void commit_promotion(Amendment& amendment, Promotion promotion,
                      std::vector<RecordedPromotion>& promotions) {
    // A copy of the run may have dropped the empty directory.
    if (make_directory(amendment.run() / run_file::promotions)) {
        sync_directory(amendment.run());
    }

    promotion.sequence = promotions.size() + 1;
    const std::string text = record_text(promotion);
    const Digest sha256 = Digest::of(text);
    std::string path = promotion_path(sha256);

    amendment.write(path, text);
    promotions.push_back({std::move(promotion), std::move(path), sha256});
}

void list_promotions(Amendment& amendment, std::span<const RecordedPromotion> promotions) {
    const std::string finalized =
        File::open(amendment.run() / run_file::finalized_manifest, Links::refuse).read_all();

    amendment.write(run_file::promotion_ledger, record_text(ledger_of(promotions)));
    amendment.write(run_file::manifest, manifest_text(finalized, promotions));
}

}  // namespace tenon::evidence
