#include "tenon/host/verify.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <mutex>

#include "tenon/evidence/history.hpp"
#include "tenon/host/own_runs.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/host/utf8_path.hpp"
#include "tenon/host/verified_run.hpp"
#include "tenon/host/verify/adaptor_check.hpp"
#include "tenon/host/verify/case_folders.hpp"
#include "tenon/host/verify/case_lists.hpp"
#include "tenon/host/verify/crate_check.hpp"
#include "tenon/host/verify/top_records.hpp"
#include "tenon/host/verify/unsealed_records.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/store/layout.hpp"

namespace tenon::host {
namespace {

enum class OriginalsNeeded { ignore, warn, read };

struct VerifierTask {
    const Host* host = nullptr;  ///< Without one, no adaptor is asked.
    VerifyOptions options;
    OriginalsNeeded originals = OriginalsNeeded::ignore;
    bool expects_marker = false;
    bool keeps_whole_cases = false;
    bool lists_entries = false;
};

Path run_to_verify(const Path& given) {
    refuse_archive(given);
    return evidence::resolve_run(given);
}

/// Damage is reported where it is, and the checks that would build on it are left out.
class RunVerifier {
public:
    RunVerifier(const Path& run, VerifierTask task)
        : task_(std::move(task)),
          run_{.directory = run_to_verify(run)},
          findings_(run_.directory),
          result_{.run = run_.directory} {
        if (task_.host != nullptr) {
            require_utf8_path(run_.directory);
        }
        for (const Path& key : task_.options.keys) {
            keys_.push_back(evidence::PublicKey::read(key));
        }
    }

    Verification verify() {
        findings_.passes([this] {
            read_seal();
            check_run();
        });

        result_.promoted = run_.promotions.size();
        result_.signers = run_.signers;
        result_.warnings = findings_.warnings();
        result_.faults = findings_.faults();
        result_.verified = result_.faults.empty();
        return std::move(result_);
    }

    VerifiedRun require() {
        Verification verification = verify();
        if (!verification.verified) {
            throw Error(std::move(verification.faults));
        }

        std::ranges::sort(run_.entries, {}, &VerifiedEntry::path);
        run_.warnings = std::move(verification.warnings);
        return std::move(run_);
    }

private:
    void read_seal() {
        require_sealed(run_.directory);

        const Path path = run_.directory / evidence::run_file::seal;
        const std::string text = File::open(path, Links::refuse).read_all();
        run_.seal = Digest::of(text);
        result_.seal = run_.seal;
        run_.sealed = evidence::parse_seal(text);
        result_.files = run_.sealed.size();
    }

    void check_run() {
        RetainedSchemas schemas(run_.directory);
        run_.is_export = schemas.is_export();

        const std::vector<CaseFolder> folders = find_case_folders(run_.directory, run_.sealed);
        result_.cases = folders.size();

        const OpenDirectory directory(run_.directory);
        SealedFolder top(directory, "", lines_outside(folders, run_.sealed),
                         top_folder_rules(run_.is_export), reader_);
        const bool has_manifest =
            is_undamaged(top, {}) && findings_.passes([&] { check_top_records(top, run_); });

        std::optional<CaseLists> lists;
        const auto check_rest_of_top = [&] {
            findings_.passes([&] { run_.signers = check_signatures(top, run_.seal, keys_); });
            check_marker(top);
            schemas.check_run(top, run_.manifest.schema_snapshot);
            lists.emplace(top);
        };
        std::optional<std::vector<CaseRecords>> cases =
            check_cases(directory, folders, schemas, has_manifest, check_rest_of_top);

        if (lists && cases) {
            lists->check(std::move(*cases), run_);
            check_what_is_unsealed(top, schemas);
        }
    }

    void check_what_is_unsealed(SealedFolder& top, const RetainedSchemas& schemas) {
        CheckedPromotions promotions;
        findings_.passes([&] { promotions = check_promotions(top, run_, findings_); });
        run_.promotions = std::move(promotions.ledger);
        warn_of_amendment_scratch(run_.directory, findings_);

        if (run_.is_export) {
            schemas.check_exported_store(top);
        }
        check_crate(top, run_);
        top.refuse_unaccounted();

        if (task_.lists_entries) {
            top.list_accounted(run_.entries);
            std::ranges::move(promotions.files, std::back_inserter(run_.entries));
            run_.entries.push_back({evidence::run_file::seal, run_.seal});
        }
    }

    bool is_undamaged(const SealedFolder& folder, const std::string& node_id) {
        for (Fault fault : folder.damage()) {
            fault.node = node_id;
            findings_.add_fault(std::move(fault));
        }
        return folder.damage().empty();
    }

    void check_marker(SealedFolder& top) const {
        if (!top.has_file(store::incomplete_marker_name)) {
            return;
        }
        if (!task_.expects_marker) {
            throw Error(file_fault("EXPORT_INCOMPLETE", std::string(store::incomplete_marker_name),
                                   "marks this as an export that did not finish",
                                   "export its source again"));
        }
        top.require(store::incomplete_marker_name);
    }

    Reach reach_of_run() const {
        if (task_.originals != OriginalsNeeded::read) {
            return Reach::nowhere;
        }
        if (task_.options.trusted || is_own_run(run_.seal)) {
            return Reach::anywhere;
        }
        return task_.options.sources ? Reach::folder : Reach::nowhere;
    }

    AdaptorCheck::Rules rules_for_adaptors(Originals& originals) const {
        return {.strict = task_.options.strict,
                .originals = task_.originals != OriginalsNeeded::ignore ? &originals : nullptr,
                .only_warns_of_originals = task_.originals == OriginalsNeeded::warn};
    }

    /// Nothing unless every case is sound. Without a manifest, no adaptor is asked and `beside`
    /// is not run; otherwise it runs alongside the cases.
    std::optional<std::vector<CaseRecords>> check_cases(const OpenDirectory& run,
                                                        const std::vector<CaseFolder>& folders,
                                                        RetainedSchemas& schemas, bool has_manifest,
                                                        const std::function<void()>& beside) {
        Originals originals(place_of_originals(run_, task_.options.sources), reach_of_run());
        std::optional<AdaptorCheck> adaptors;
        if (has_manifest && task_.host != nullptr) {
            adaptors.emplace(*task_.host, rules_for_adaptors(originals), findings_);
        }

        std::vector<CaseRecords> cases(folders.size());
        std::atomic<std::size_t> sound = 0;
        std::atomic<std::size_t> rechecked = 0;

        const auto check_batch = [&](std::span<const CaseFolder> batch) {
            const std::span<CaseRecords> records(&cases[batch.data() - folders.data()],
                                                 batch.size());
            const std::vector<AdaptorCheck::Case> read = read_cases(run, batch, schemas, records);
            rechecked += adaptors ? adaptors->confirm(read) : 0;
            sound += read.size();

            if (!task_.keeps_whole_cases) {
                std::ranges::for_each(records, keep_only_listed_parts);
            }
        };

        const auto batches = in_batches(folders, allowed_cpus());
        parallel_for(batches.size() + 1, allowed_cpus(), [&](std::size_t task) {
            if (task > 0) {
                findings_.passes([&] { check_batch(batches[task - 1]); });
            } else if (has_manifest) {
                findings_.passes(beside);
            }
        });

        result_.rechecked = rechecked;
        return sound == folders.size() ? std::optional(std::move(cases)) : std::nullopt;
    }

    /// Fills `records`, one for each folder. Returns the cases that are sound.
    std::vector<AdaptorCheck::Case> read_cases(const OpenDirectory& run,
                                               std::span<const CaseFolder> batch,
                                               RetainedSchemas& schemas,
                                               std::span<CaseRecords> records) {
        std::vector<AdaptorCheck::Case> sound;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            const CaseFolder& found = batch[i];
            const auto read_case = [&] {
                SealedFolder folder(OpenDirectory(run, evidence::node_path(found.node_id)),
                                    found.prefix, found.sealed, case_folder_rules(), reader_);
                if (is_undamaged(folder, found.node_id)) {
                    records[i] = check_case_records(folder, found.node_id, schemas);
                    sound.push_back({folder.directory(), &records[i]});
                    list_entries(folder);
                }
            };
            findings_.passes(read_case, found.node_id);
        }
        return sound;
    }

    void list_entries(const SealedFolder& folder) {
        if (task_.lists_entries) {
            const std::lock_guard guard(entries_mutex_);
            folder.list_accounted(run_.entries);
        }
    }

    VerifierTask task_;
    std::vector<evidence::PublicKey> keys_;
    VerifiedRun run_;
    std::mutex entries_mutex_;
    Findings findings_;
    InodeReader reader_;
    Verification result_;
};

}  // namespace

Verification verify(const Host& host, const Path& run, const VerifyOptions& options) {
    require_folder_of_sources(options.sources);

    const VerifierTask task{.host = &host, .options = options, .originals = OriginalsNeeded::read};
    return RunVerifier(run, task).verify();
}

VerifiedRun require_verified(const Host& host, const Path& run) {
    return RunVerifier(run, {.host = &host, .keeps_whole_cases = true}).require();
}

VerifiedRun require_exportable(const Host& host, const Path& run, const ExportCheck& check) {
    const VerifierTask task{.host = &host,
                            .originals = OriginalsNeeded::warn,
                            .expects_marker = check.is_copy,
                            .keeps_whole_cases = check.keeps_whole_cases,
                            .lists_entries = check.lists_entries};
    return RunVerifier(run, task).require();
}

VerifiedRun require_intact(const Path& run) {
    return RunVerifier(run, {.keeps_whole_cases = true}).require();
}

}  // namespace tenon::host
