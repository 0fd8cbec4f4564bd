#include "tenon/host/verify/unsealed_records.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/promotions.hpp"

namespace tenon::host {
namespace {

using PromotionSpan = std::span<const evidence::RecordedPromotion>;

std::optional<std::string> read_ledger_text(const Path& run) {
    const Path path = run / evidence::run_file::promotion_ledger;
    if (!status_of(path, Links::refuse).is_file()) {
        return std::nullopt;
    }
    return File::open(path, Links::refuse).read_all();
}

/// The oldest records, as many as have no more than that number of outputs.
PromotionSpan first_promotions(PromotionSpan promotions, std::size_t outputs) {
    std::size_t count = 0;
    while (count < promotions.size() && promotions[count].outputs.size() <= outputs) {
        outputs -= promotions[count].outputs.size();
        ++count;
    }
    return promotions.first(count);
}

/// Returns the records that the ledger lists.
PromotionSpan check_ledger(const std::string& text, PromotionSpan promotions) {
    const char* path = evidence::run_file::promotion_ledger;
    if (!promotions.empty() && text == record_text(evidence::ledger_of(promotions))) {
        return promotions;
    }

    const auto ledger = evidence::parse_record_file<evidence::PromotionLedger>(text, path);
    for (const evidence::LedgerEntry& entry : ledger.promotions) {
        if (std::ranges::count(promotions, entry.record, &evidence::RecordedPromotion::path) == 0) {
            throw Error(file_fault("FILE_MISSING", entry.record,
                                   fmt::format("is missing, though {} lists it", path)));
        }
    }

    const PromotionSpan listed = first_promotions(promotions, ledger.promotions.size());
    if (listed.empty() || text != record_text(evidence::ledger_of(listed))) {
        throw Error(file_fault("FILE_CHANGED", path,
                               "has changed: it is not what the records beside it give"));
    }
    return listed;
}

/// Returns the records that the manifest sums up.
PromotionSpan check_summary(SealedFolder& top, PromotionSpan promotions) {
    namespace file = evidence::run_file;
    const std::string& text = *top.require(file::manifest).text;
    const std::string& finalized = *top.require(file::finalized_manifest).text;
    if (text == finalized) {
        return {};
    }
    if (text == evidence::manifest_text(finalized, promotions)) {
        return promotions;
    }

    if (!promotions.empty()) {
        const auto manifest = top.read<evidence::Manifest>(file::manifest);
        const PromotionSpan summed =
            first_promotions(promotions, manifest.run_summary.promoted_outputs.size());
        if (text == evidence::manifest_text(finalized, summed)) {
            return summed;
        }
    }
    throw Error(file_fault("FILE_CHANGED", file::manifest,
                           fmt::format("has changed: it is not {} with the promotions in {}/",
                                       file::finalized_manifest, file::promotions)));
}

bool is_promotion_of(const evidence::PromotedOutput& promoted,
                     const evidence::IndexedOutput& output) {
    return output.promotable && promoted == evidence::promoted_to(promoted.destination, output);
}

void check_promotion_records(PromotionSpan promotions, const VerifiedRun& run) {
    if (promotions.empty()) {
        return;
    }

    std::unordered_multimap<std::string_view, const evidence::IndexedOutput*> by_path;
    for (const evidence::IndexedOutput& output : run.outputs) {
        by_path.emplace(output.path, &output);
    }

    std::uint64_t sequence = 0;
    for (const evidence::RecordedPromotion& record : promotions) {
        if (record.seal != run.seal || record.run_id != run.manifest.run_id) {
            refuse_record(record.path, "is the record of another run");
        }
        if (record.sequence != ++sequence) {
            refuse_record(record.path, fmt::format("is promotion {}, where {} is expected",
                                                   record.sequence, sequence));
        }
        if (record.outputs.empty()) {
            refuse_record(record.path, "names no output");
        }

        for (const evidence::PromotedOutput& promoted : record.outputs) {
            const auto [first, last] = by_path.equal_range(promoted.path);
            const auto is_it = [&](const auto& one) {
                return is_promotion_of(promoted, *one.second);
            };
            if (std::none_of(first, last, is_it)) {
                refuse_record(record.path,
                              fmt::format("does not agree with the output '{}' of the case '{}'",
                                          promoted.output, promoted.node_id));
            }
        }
    }
}

std::vector<VerifiedEntry> promotion_files(PromotionSpan promotions,
                                           const std::optional<std::string>& ledger) {
    std::vector<VerifiedEntry> files;
    for (const evidence::RecordedPromotion& record : promotions) {
        files.push_back({record.path, record.sha256});
    }
    if (ledger) {
        files.push_back({evidence::run_file::promotion_ledger, Digest::of(*ledger)});
    }
    return files;
}

}  // namespace

CheckedPromotions check_promotions(SealedFolder& top, const VerifiedRun& run, Findings& findings) {
    const char* ledger_path = evidence::run_file::promotion_ledger;
    const std::optional<std::string> ledger = read_ledger_text(run.directory);
    const std::vector<evidence::RecordedPromotion> promotions =
        evidence::read_promotions(run.directory);

    const PromotionSpan listed = ledger ? check_ledger(*ledger, promotions) : PromotionSpan();
    check_promotion_records(promotions, run);

    const PromotionSpan summed = check_summary(top, promotions);
    if (summed.size() > listed.size()) {
        throw Error(ledger ? file_fault("FILE_CHANGED", ledger_path,
                                        "has changed: it lists less than the manifest does")
                           : file_fault("FILE_MISSING", ledger_path, "is missing"));
    }
    if (summed.size() < promotions.size()) {
        findings.add_warning(file_fault("PROMOTION_UNLISTED", promotions[summed.size()].path,
                                        "is not in the manifest yet: `promote` did not finish",
                                        "the next `tenon promote` lists it"));
    }
    return {evidence::ledger_of(promotions).promotions, promotion_files(promotions, ledger)};
}

std::vector<Digest> check_signatures(SealedFolder& top, const Digest& seal,
                                     const std::vector<evidence::PublicKey>& keys) {
    const char* path = evidence::run_file::signatures;
    const bool is_signed = top.has_file(path);
    const evidence::Signatures signatures(is_signed ? *top.require(path).text : "", seal);

    std::vector<Fault> faults;
    for (const evidence::PublicKey& key : keys) {
        if (!signatures.has_one_by(key)) {
            const char* problem = is_signed ? "has no" : "is missing, so there is no";
            faults.push_back(
                file_fault("SIGNATURE_MISSING", path,
                           fmt::format("{} signature by the key {}", problem, key.id().hex())));
        }
    }
    if (!faults.empty()) {
        throw Error(std::move(faults));
    }
    return signatures.signers();
}

void warn_of_amendment_scratch(const Path& run, Findings& findings) {
    for (const char* name :
         {evidence::run_file::amendment_lock, evidence::run_file::amendment_draft}) {
        if (is_present(run / name)) {
            findings.add_warning(
                file_fault("AMENDMENT_UNFINISHED", name,
                           "is no evidence: `promote` or `sign` is under way, or was killed",
                           "the next of either removes it"));
        }
    }
}

}  // namespace tenon::host
