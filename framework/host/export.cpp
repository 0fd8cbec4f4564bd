#include "tenon/host/export.hpp"

#include <fmt/format.h>

#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/host/verify.hpp"
#include "tenon/store/run_layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::host {
namespace {

bool has_tenon_manifest(const Path& run) {
    return store::has_text(store::read_if_map(run / evidence::run_file::manifest), "version",
                           evidence::Manifest().version);
}

std::vector<Fault> verify_copy(const Host& host, const Path& copy) {
    Verification verification = verify(host, copy, {.is_export_in_progress = true});
    if (verification.verified) {
        return std::move(verification.warnings);
    }

    verification.faults.push_back(
        {.code = "EXPORT_INCOMPLETE",
         .message = fmt::format("the copy at {} does not verify, and stays marked as incomplete",
                                copy.string()),
         .hint = "remove the copy, and run `tenon verify` on its source",
         .path = copy.string()});
    throw Error(std::move(verification.faults));
}

}  // namespace

Exported export_run(const Host& host, const Path& source, const Path& destination) {
    if (destination.extension() == ".zip") {
        throw Error("BAD_USAGE", "this version cannot export to a .zip file",
                    "export to a directory, and archive that");
    }

    const Path run = resolved_path(source);
    if (!store::is_tenon_run(run)) {
        // The record by which the store knows a run is damaged, so verifying will name it.
        if (has_tenon_manifest(run)) {
            throw Error(verify(host, run).faults);
        }
        return {.summary = store::export_run(source, destination)};
    }

    // Held, so that nobody resumes a cancelled run while it is copied. Others need no lock.
    const std::optional<File> idle =
        has_unfinished_name(run) ? evidence::hold_idle_run(run) : std::nullopt;
    require_sealed(run);

    Exported exported;
    exported.summary = store::export_run(
        run, destination, [&](const Path& copy) { exported.warnings = verify_copy(host, copy); });
    return exported;
}

}  // namespace tenon::host
