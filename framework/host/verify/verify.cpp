#include "tenon/host/verify.hpp"

#include <atomic>

#include <fmt/format.h>

#include "tenon/evidence/history.hpp"
#include "tenon/host/sealed_run.hpp"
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

struct VerifierTask {
    const Host* host = nullptr;  ///< Without one, no adaptor is asked.
    VerifyOptions options;
    bool reads_originals = false;
    bool keeps_whole_cases = false;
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

        if (result_.verified && task_.options.on_verified) {
            task_.options.on_verified(run_);
        }
        return std::move(result_);
    }

    VerifiedRun require() {
        Verification verification = verify();
        if (!verification.verified) {
            throw Error(std::move(verification.faults));
        }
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
        findings_.passes([&] { run_.promotions = check_promotions(top, run_, findings_); });
        warn_of_amendment_scratch(run_.directory, findings_);

        if (run_.is_export) {
            schemas.check_exported_store(top);
        }
        check_crate(top, run_);
        top.refuse_unaccounted();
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
        if (!task_.options.is_export_in_progress) {
            throw Error(file_fault("EXPORT_INCOMPLETE", std::string(store::incomplete_marker_name),
                                   "marks this as an export that did not finish",
                                   "export its source again"));
        }
        top.require(store::incomplete_marker_name);
    }

    cache::Surroundings::Sources place_of_originals() const {
        const Path document = run_.directory.parent_path() / run_.manifest.document;
        const Path folder = task_.options.sources.value_or(document.parent_path());
        return {.folder = folder.lexically_normal()};
    }

    /// Nothing unless every case is sound. Without a manifest, no adaptor is asked and `beside`
    /// is not run; otherwise it runs alongside the cases.
    std::optional<std::vector<CaseRecords>> check_cases(const OpenDirectory& run,
                                                        const std::vector<CaseFolder>& folders,
                                                        RetainedSchemas& schemas, bool has_manifest,
                                                        const std::function<void()>& beside) {
        Originals originals(place_of_originals());
        std::optional<AdaptorCheck> adaptors;
        if (has_manifest && task_.host != nullptr) {
            adaptors.emplace(*task_.host, task_.options,
                             task_.reads_originals ? &originals : nullptr, findings_);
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
                }
            };
            findings_.passes(read_case, found.node_id);
        }
        return sound;
    }

    VerifierTask task_;
    std::vector<evidence::PublicKey> keys_;
    VerifiedRun run_;
    Findings findings_;
    InodeReader reader_;
    Verification result_;
};

}  // namespace

Verification verify(const Host& host, const Path& run, const VerifyOptions& options) {
    if (options.sources && !status_of(*options.sources).is_directory()) {
        throw Error("BAD_USAGE",
                    fmt::format("--sources: {} is not a directory", options.sources->string()));
    }

    const VerifierTask task{.host = &host,
                            .options = options,
                            .reads_originals = true,
                            .keeps_whole_cases = options.on_verified != nullptr};
    return RunVerifier(run, task).verify();
}

VerifiedRun require_verified(const Host& host, const Path& run) {
    return RunVerifier(run, {.host = &host, .keeps_whole_cases = true}).require();
}

VerifiedRun require_intact(const Path& run) {
    return RunVerifier(run, {.keeps_whole_cases = true}).require();
}

}  // namespace tenon::host
