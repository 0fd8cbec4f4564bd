#include "tenon/host/report.hpp"

#include <fmt/format.h>

#include "tenon/evidence/history.hpp"
#include "tenon/host/reserved_places.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/host/verified_run.hpp"
#include "tenon/report/crate.hpp"
#include "tenon/report/page.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::host {
namespace {

report::RunEvidence evidence_view(const VerifiedRun& run) {
    report::RunEvidence view{.directory = run.directory,
                             .seal = run.seal,
                             .files = run.sealed.size(),
                             .manifest = run.manifest,
                             .provenance = run.provenance,
                             .signers = run.signers,
                             .warnings = run.warnings};

    view.cases.reserve(run.cases.size());
    for (const CaseRecords& records : run.cases) {
        view.cases.push_back(
            {records.trace, records.parameters, records.inputs, records.outputs, records.attempts});
    }
    return view;
}

constexpr const char* other_place_hint = "name another place for the report with -o";

[[noreturn]] void refuse_place(const char* code, const Path& path, std::string_view problem) {
    throw Error(Fault{.code = code,
                      .message = fmt::format("{} {}", path.string(), problem),
                      .hint = other_place_hint,
                      .path = path.string()});
}

/// Publishing renames over the old file, which must not happen to a device or a pipe.
void require_no_special_file(const Path& path, const FileStatus& status) {
    if (status.type == FileType::other) {
        refuse_place("IO_ERROR", path, "is not a regular file");
    }
}

/// The name does not start with "run-", so nothing that looks for runs finds it.
Path report_path(const Path& run, const std::optional<Path>& destination) {
    const Path given = destination.value_or(run.parent_path());
    const bool is_folder = status_of(given).is_directory() || given.string().ends_with('/');
    if (is_folder) {
        // The user has not named the file, and a link there may have come with the run.
        return resolved_destination(given) / fmt::format("report-{}.html", run.filename().string());
    }

    require_no_special_file(given, status_of(given));
    return resolved_destination(given);
}

/// A slip of the hand, or a link, must not cost a document or a result.
void require_replaceable(const Path& path) {
    constexpr std::string_view page_end = "</html>\n";

    const FileStatus status = status_of(path, Links::refuse);
    require_no_special_file(path, status);
    if (!status.is_file() || status.identity.size == 0 || path.extension() == ".html") {
        return;
    }
    if (read_tail(path, page_end.size()) != page_end) {
        refuse_place("DESTINATION_EXISTS", path, "exists, and is not an HTML page");
    }
}

void publish_report(const Path& path, std::string_view html) {
    try {
        make_directories(path.parent_path());
        publish_file(path, html, {.replace = true, .durable = false});
    } catch (Error& error) {
        error.faults().front().hint = other_place_hint;
        throw;
    }
}

}  // namespace

WrittenReport write_report(const Host& host, const Path& run, const ReportOptions& options) {
    refuse_archive(run);
    const Path path = report_path(evidence::resolve_run(run), options.destination);
    ReservedPlaces().require_outside(path);
    require_replaceable(path);

    const VerifiedRun verified = require_verified(host, run);
    report::Page page = report::make_page(evidence_view(verified), options.media_limit);
    publish_report(path, page.html);

    return {.report = path,
            .run = verified.directory,
            .seal = verified.seal,
            .bytes = page.html.size(),
            .left_out = std::move(page.left_out),
            .warnings = verified.warnings};
}

std::string ro_crate_metadata(const VerifiedRun& run) {
    return report::crate_metadata(evidence_view(run));
}

}  // namespace tenon::host
