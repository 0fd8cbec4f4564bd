#include "tenon/host/export.hpp"

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/evidence/amendment.hpp"
#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/history.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/host/export/archive.hpp"
#include "tenon/host/report.hpp"
#include "tenon/host/reserved_places.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/host/utf8_path.hpp"
#include "tenon/host/verified_run.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/run_layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::host {
namespace {

bool has_tenon_manifest(const Path& run) {
    return store::has_text(store::read_if_map(run / evidence::run_file::manifest), "version",
                           evidence::Manifest().version);
}

/// A crate that the source has is kept, since people may have added to it.
bool needs_crate(const Path& run, const ExportOptions& options) {
    return options.ro_crate && !status_of(run / evidence::run_file::crate, Links::refuse).exists();
}

store::CopyOptions options_for_run() {
    return {.is_left_out = evidence::is_amendment_scratch, .added_file = evidence::run_file::crate};
}

VerifiedRun verified_copy(const Host& host, const Path& copy, bool adds_crate) {
    try {
        return require_exportable(host, copy, {.is_copy = true, .keeps_whole_cases = adds_crate});
    } catch (Error& error) {
        error.faults().push_back(
            {.code = "EXPORT_INCOMPLETE",
             .message = fmt::format(
                 "the copy at {} does not verify, and stays marked as incomplete", copy.string()),
             .hint = "repair its source and export it again, or remove the copy",
             .path = copy.string()});
        throw;
    }
}

Exported copy_run(const Host& host, const Path& run, const Path& directory, bool adds_crate) {
    // Before anything is copied, since the adaptors could not be asked about the copy.
    require_utf8_path(resolved_path(directory));

    Exported exported;
    std::string crate;

    const auto check = [&](const Path& copy) {
        const VerifiedRun verified = verified_copy(host, copy, adds_crate);
        exported.warnings = verified.warnings;
        if (adds_crate) {
            crate = ro_crate_metadata(verified);
            write_new_file(copy / evidence::run_file::crate, crate);
        }
    };

    exported.summary = store::export_run(run, directory, check, options_for_run());
    exported.summary.bytes += crate.size();
    return exported;
}

/// An archive cannot be verified where it lies, so the run is, and then held to that as it is
/// packed.
Exported pack_run(const Host& host, const Path& run, const Path& archive, bool adds_crate) {
    store::ExportListing listing = store::list_export(run, options_for_run());
    const VerifiedRun verified =
        require_exportable(host, run, {.keeps_whole_cases = adds_crate, .lists_entries = true});

    if (adds_crate) {
        listing.entries.push_back({.path = evidence::run_file::crate,
                                   .bytes = ro_crate_metadata(verified),
                                   .access = Access::writable});
    }
    return {publish_archive(host, std::move(listing), &verified, archive), verified.warnings};
}

Path new_archive_outside(const Path& source, const Path& destination) {
    const Path folder = resolved_path(boost::filesystem::absolute(destination).parent_path());
    Path archive = folder / destination.filename();

    if (status_of(archive, Links::refuse).exists()) {
        throw store::destination_exists(archive);
    }
    if (is_within(archive.string(), source.string())) {
        throw store::destination_in_source(archive);
    }
    return archive;
}

bool names_archive(const Path& destination) {
    return destination.extension() == ".zip";
}

Exported export_tenon_run(const Host& host, const Path& run, const Path& destination,
                          const ExportOptions& options) {
    // Held, so that nobody resumes a cancelled run while it is copied. Others need no lock.
    const std::optional<File> idle =
        has_unfinished_name(run) ? evidence::hold_idle_run(run) : std::nullopt;
    require_sealed(run);

    const bool adds_crate = needs_crate(run, options);
    if (names_archive(destination)) {
        return pack_run(host, run, new_archive_outside(run, destination), adds_crate);
    }
    return copy_run(host, run, destination, adds_crate);
}

store::ExportSummary export_other_directory(const Host& host, const Path& source,
                                            const Path& destination) {
    if (names_archive(destination)) {
        const Path archive = new_archive_outside(resolved_path(source), destination);
        return publish_archive(host, store::list_export(source), nullptr, archive);
    }
    return store::export_run(source, destination);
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
    const Path place = resolved_path(origin);

    // The others have refusals of their own.
    const bool is_inside = is_within(resolved_path(destination).string(), place.string());
    if (!is_inside && !status_of(destination, Links::refuse).exists()) {
        require_unreserved(destination);
    }

    if (store::is_tenon_run(place)) {
        return export_tenon_run(host, place, destination, options);
    }

    // The record by which the store knows a run is damaged, so verifying will name it.
    if (has_tenon_manifest(place)) {
        require_intact(place);
        throw Error("INVALID_RECORD", fmt::format("{} of {} has a version that is not known",
                                                  evidence::run_file::schema, source.string()));
    }
    if (options.ro_crate) {
        throw Error("NOT_A_RUN",
                    fmt::format("{} is not a run, which --ro-crate needs", source.string()));
    }
    return {.summary = export_other_directory(host, origin, destination)};
}

}  // namespace tenon::host
