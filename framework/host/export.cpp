#include "tenon/host/export.hpp"

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/evidence/amendment.hpp"
#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/history.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/host/report.hpp"
#include "tenon/host/reserved_places.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/host/verified_run.hpp"
#include "tenon/host/verify.hpp"
#include "tenon/host/zip_export.hpp"
#include "tenon/store/run_layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::host {
namespace {

bool has_tenon_manifest(const Path& run) {
    return store::has_text(store::read_if_map(run / evidence::run_file::manifest), "version",
                           evidence::Manifest().version);
}

std::vector<Fault> verify_copy(const Host& host, const Path& copy, const VerifyOptions& options,
                               bool is_kept) {
    Verification verification = verify(host, copy, options);
    if (verification.verified) {
        return std::move(verification.warnings);
    }

    if (is_kept) {
        verification.faults.push_back(
            {.code = "EXPORT_INCOMPLETE",
             .message = fmt::format(
                 "the copy at {} does not verify, and stays marked as incomplete", copy.string()),
             .hint = "repair its source and export it again, or remove the copy",
             .path = copy.string()});
    }
    throw Error(std::move(verification.faults));
}

/// `is_kept` is false for a copy that is only there to be packed.
Exported copy_tenon_run(const Host& host, const Path& run, const Path& directory,
                        const ExportOptions& options, bool is_kept) {
    // Held, so that nobody resumes a cancelled run while it is copied. Others need no lock.
    const std::optional<File> idle =
        has_unfinished_name(run) ? evidence::hold_idle_run(run) : std::nullopt;
    require_sealed(run);

    VerifyOptions checks{.is_export_in_progress = true};
    std::uint64_t crate_bytes = 0;

    // A crate that the source has is kept, since people may have added to it.
    if (options.ro_crate && !is_present(run / evidence::run_file::crate)) {
        checks.on_verified = [&](const VerifiedRun& copy) {
            const std::string text = ro_crate_metadata(copy);
            write_new_file(copy.directory / evidence::run_file::crate, text);
            crate_bytes = text.size();
        };
    }

    Exported exported;
    exported.summary = store::export_run(
        run, directory,
        [&](const Path& copy) { exported.warnings = verify_copy(host, copy, checks, is_kept); },
        {.is_left_out = evidence::is_amendment_scratch,
         .added_file = evidence::run_file::crate,
         .durable = is_kept});
    exported.summary.bytes += crate_bytes;
    return exported;
}

Exported copy_to_directory(const Host& host, const Path& source, const Path& directory,
                           const ExportOptions& options, bool is_kept) {
    const Path run = resolved_path(source);
    if (store::is_tenon_run(run)) {
        return copy_tenon_run(host, run, directory, options, is_kept);
    }

    // The record by which the store knows a run is damaged, so verifying will name it.
    if (has_tenon_manifest(run)) {
        throw Error(verify(host, run).faults);
    }
    if (options.ro_crate) {
        throw Error("NOT_A_RUN",
                    fmt::format("{} is not a run, which --ro-crate needs", source.string()));
    }
    return {.summary = store::export_run(source, directory, {}, {.durable = is_kept})};
}

/// A source need not be a run, so only a run that has since ended is looked for.
Path source_named(const Path& given) {
    refuse_archive(given);

    const Path place = resolved_path(given);
    return has_unfinished_name(place) && !is_present(place) ? evidence::resolve_run(given) : given;
}

}  // namespace

Exported export_run(const Host& host, const Path& source, const Path& destination,
                    const ExportOptions& options) {
    const Path origin = source_named(source);

    // The store has refusals of its own for the others.
    const bool is_inside =
        is_within(resolved_path(destination).string(), resolved_path(origin).string());
    if (!is_inside && !status_of(destination, Links::refuse).exists()) {
        require_unreserved(destination);
    }

    if (destination.extension() != ".zip") {
        return copy_to_directory(host, origin, destination, options, true);
    }

    const Path folder = resolved_path(boost::filesystem::absolute(destination).parent_path());
    const Path archive = folder / destination.filename();

    Exported exported;
    publish_zip(host, resolved_path(origin), archive, [&](const Path& directory) {
        exported = copy_to_directory(host, origin, directory, options, false);
    });
    exported.summary.destination = archive;
    exported.summary.bytes = status_of(archive).identity.size;
    return exported;
}

}  // namespace tenon::host
