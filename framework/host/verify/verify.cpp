#include "tenon/host/verify.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "tenon/evidence/history.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/host/verify/adaptor_check.hpp"
#include "tenon/host/verify/case_lists.hpp"
#include "tenon/host/verify/top_records.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/store/layout.hpp"

namespace tenon::host {
namespace {

using SealLines = std::span<const evidence::SealedFile>;

/// A directory in nodes/, with the lines of the seal that lie in it.
struct CaseFolder {
    std::string node_id;
    std::string prefix;
    SealLines sealed;
};

/// Damage is reported where it is, and the checks that would build on it are left out.
class RunVerifier {
public:
    RunVerifier(const Host& host, const Path& run, const VerifyOptions& options)
        : host_(host), run_(run), options_(options), findings_(run), result_{.run = run} {}

    Verification verify() {
        findings_.passes([this] {
            read_seal();
            check_run();
        });

        result_.warnings = findings_.warnings();
        result_.faults = findings_.faults();
        result_.verified = result_.faults.empty();
        return std::move(result_);
    }

private:
    void read_seal() {
        require_sealed(run_);

        const std::string text =
            File::open(run_ / evidence::run_file::seal, Links::refuse).read_all();
        result_.seal = Digest::of(text);
        seal_ = evidence::parse_seal(text);
        result_.files = seal_.size();
    }

    void check_run() {
        RetainedSchemas schemas(run_);
        const std::vector<CaseFolder> folders = find_case_folders();
        result_.cases = folders.size();

        SealedFolder top(run_, "", lines_outside(folders), top_folder_rules(schemas.is_export()),
                         reader_);
        std::optional<evidence::Manifest> manifest;
        if (is_undamaged(top, {})) {
            findings_.passes([&] { manifest = check_top_records(top); });
        }

        std::optional<CaseLists> lists;
        const auto check_rest_of_top = [&] {
            check_marker(top);
            schemas.check_run(top, manifest->schema_snapshot);
            lists.emplace(top);
        };
        const std::optional<std::vector<CaseRecords>> cases =
            check_cases(folders, schemas, manifest, check_rest_of_top);

        if (lists && cases) {
            lists->check(*manifest, *cases);
            if (schemas.is_export()) {
                schemas.check_exported_store(top);
            }
            top.refuse_unaccounted();
        }
    }

    /// In byte order of prefix, as the seal is.
    std::vector<CaseFolder> find_case_folders() const {
        const Path nodes = run_ / evidence::run_file::nodes;
        if (!status_of(nodes, Links::refuse).is_directory()) {
            return {};
        }

        std::vector<CaseFolder> folders;
        for (const DirectoryEntry& entry : list_directory(nodes)) {
            if (entry.type == FileType::directory) {
                std::string prefix = evidence::node_path(entry.name) + '/';
                const SealLines sealed = lines_within(prefix);
                folders.push_back({entry.name, std::move(prefix), sealed});
            }
        }
        std::ranges::sort(folders, {}, &CaseFolder::prefix);
        return folders;
    }

    SealLines lines_within(const std::string& prefix) const {
        const auto first = std::ranges::lower_bound(seal_, prefix, {}, &evidence::SealedFile::path);
        const auto last = std::find_if(first, seal_.end(), [&](const evidence::SealedFile& file) {
            return !file.path.starts_with(prefix);
        });
        return {first, last};
    }

    /// These include the lines of any case whose directory has gone.
    std::vector<evidence::SealedFile> lines_outside(const std::vector<CaseFolder>& folders) const {
        std::vector<evidence::SealedFile> lines;
        const evidence::SealedFile* next = seal_.data();
        for (const CaseFolder& folder : folders) {
            lines.insert(lines.end(), next, folder.sealed.data());
            next = folder.sealed.data() + folder.sealed.size();
        }
        lines.insert(lines.end(), next, seal_.data() + seal_.size());
        return lines;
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
        if (!options_.is_export_in_progress) {
            throw Error(file_fault("EXPORT_INCOMPLETE", std::string(store::incomplete_marker_name),
                                   "marks this as an export that did not finish",
                                   "export its source again"));
        }
        top.require(store::incomplete_marker_name);
    }

    cache::Surroundings::Sources place_of_originals(const evidence::Manifest& manifest) const {
        const Path root = run_.parent_path();
        const Path folder = options_.sources.value_or((root / manifest.document).parent_path());
        return {.folder = folder.lexically_normal()};
    }

    /// Nothing unless every case is sound. Without a manifest, no adaptor is asked and `beside`
    /// is not run; otherwise it runs alongside the cases.
    std::optional<std::vector<CaseRecords>> check_cases(
        const std::vector<CaseFolder>& folders, RetainedSchemas& schemas,
        const std::optional<evidence::Manifest>& manifest, const std::function<void()>& beside) {
        Originals originals(place_of_originals(manifest.value_or(evidence::Manifest())));
        AdaptorCheck adaptors(host_, options_, originals, findings_);

        std::vector<CaseRecords> cases(folders.size());
        std::atomic<std::size_t> sound = 0;
        std::atomic<std::size_t> rechecked = 0;

        const auto check_case = [&](const CaseFolder& found, CaseRecords& records) {
            SealedFolder folder(run_, found.prefix, found.sealed, case_folder_rules(), reader_);
            if (!is_undamaged(folder, found.node_id)) {
                return;
            }

            records = check_case_records(folder, found.node_id, schemas);
            if (manifest && adaptors.confirms(folder.directory(), records)) {
                ++rechecked;
            }
            keep_only_listed_parts(records);
            ++sound;
        };

        parallel_for(folders.size() + 1, allowed_cpus(), [&](std::size_t task) {
            if (task > 0) {
                const CaseFolder& found = folders[task - 1];
                findings_.passes([&] { check_case(found, cases[task - 1]); }, found.node_id);
            } else if (manifest) {
                findings_.passes(beside);
            }
        });

        result_.rechecked = rechecked;
        return sound == folders.size() ? std::optional(std::move(cases)) : std::nullopt;
    }

    const Host& host_;
    const Path& run_;
    const VerifyOptions& options_;
    Findings findings_;
    InodeReader reader_;
    std::vector<evidence::SealedFile> seal_;
    Verification result_;
};

}  // namespace

Verification verify(const Host& host, const Path& run, const VerifyOptions& options) {
    if (options.sources && !status_of(*options.sources).is_directory()) {
        throw Error("BAD_USAGE",
                    fmt::format("--sources: {} is not a directory", options.sources->string()));
    }

    const Path directory = evidence::resolve_run(run);
    return RunVerifier(host, directory, options).verify();
}

}  // namespace tenon::host
