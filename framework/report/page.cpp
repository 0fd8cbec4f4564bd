#include "tenon/report/page.hpp"

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/report/abridged.hpp"
#include "tenon/report/case_selection.hpp"
#include "tenon/report/html.hpp"
#include "tenon/report/media_selection.hpp"
#include "tenon/sdk/text.hpp"

// page/run.js reads the data that is written here.

namespace tenon::report {
namespace {

constexpr std::size_t longest_document_shown = 64UL * 1024;

void write_run_fields(JsonWriter& writer, const RunEvidence& run) {
    const evidence::Manifest& manifest = run.manifest;
    write_field(writer, "id", manifest.run_id);
    write_field(writer, "status", manifest.status);
    write_field(writer, "started", manifest.started);
    write_field(writer, "seconds", manifest.seconds);
    write_field(writer, "counts", manifest.counts);
    write_field(writer, "faults", manifest.faults);
    write_field(writer, "seal", run.seal);
    write_field(writer, "files", run.files);
    write_field(writer, "signers", run.signers);
    write_field(writer, "warnings", run.warnings);
    write_field(writer, "policy", manifest.policy);
    write_field(writer, "adapters", manifest.adapters);
    write_field(writer, "generator", run.provenance.generator);
    write_field(writer, "platform", run.provenance.platform);
    write_field(writer, "nodes", read_nodes(run));
    writer.key("inputs");
    write_abridged(writer, manifest.inputs);
}

void write_document_texts(JsonWriter& writer, const RunEvidence& run) {
    writer.key("documents");
    writer.begin_array();
    for (const evidence::DocumentRecord& document : run.provenance.documents) {
        const std::string text =
            File::open(run.directory / document.path, Links::refuse).read_all();

        writer.begin_object();
        write_field(writer, "source", document.source);
        write_field(writer, "text", shortened(without_bom(text), longest_document_shown));
        write_field(writer, "cut", without_bom(text).size() > longest_document_shown);
        writer.end_object();
    }
    writer.end_array();
}

/// Each row is a list, in the order of the columns.
void write_result_rows(JsonWriter& writer, const Path& run) {
    const auto results =
        evidence::read_record_file<evidence::Results>(run / evidence::run_file::results_json);
    const json::value nothing;

    write_field(writer, "columns", results.columns);
    writer.key("rows");
    writer.begin_array();
    for (const json::value& row : results.rows) {
        writer.begin_array();
        for (const std::string& column : results.columns) {
            const json::value* cell =
                row.is_object() ? row.get_object().if_contains(column) : nullptr;
            write_abridged(writer, cell != nullptr ? *cell : nothing);
        }
        writer.end_array();
    }
    writer.end_array();
}

/// Each case is a list too, since its keys would be a good part of the page.
void write_case_rows(JsonWriter& writer, const std::vector<CaseEvidence>& cases,
                     const std::vector<CaseParts>& parts) {
    writer.key("cases");
    writer.begin_array();
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const evidence::Trace& trace = cases[i].trace;

        writer.begin_array();
        write_record(writer, trace.node_id);
        write_record(writer, trace.node);
        write_record(writer, trace.status);
        write_record(writer, trace.started);
        write_record(writer, trace.seconds);
        write_abridged(writer, trace.case_);
        write_record(writer, parts[i].outcome);
        write_record(writer, parts[i].details);
        write_record(writer, parts[i].logs);
        writer.end_array();
    }
    writer.end_array();
}

}  // namespace

Page make_page(const RunEvidence& run, std::uint64_t media_limit) {
    const CaseSelection selection = select_cases(run);
    MediaSelection media = select_media(run, media_limit);

    Page page{.left_out = selection.left_out};
    page.left_out.insert(page.left_out.end(), media.left_out.begin(), media.left_out.end());

    JsonWriter data;
    data.begin_object();
    write_run_fields(data, run);
    write_field(data, "left_out", page.left_out);
    write_field(data, "media", media.shown);
    write_document_texts(data, run);
    write_result_rows(data, run.directory);
    write_case_rows(data, run.cases, selection.parts);
    data.end_object();

    const std::string title = fmt::format("{}: {}", run.provenance.documents.front().source,
                                          name_of(run.manifest.status));
    const std::string summary =
        fmt::format("Run {}, with {}. Its seal is {}.", run.manifest.run_id,
                    counted(run.manifest.counts.total(), "case"), run.seal.hex());
    page.html = html_text({.title = title,
                           .summary = summary,
                           .data = data.take(),
                           .pool = selection.pool.text(),
                           .media = std::move(media.contents)});
    return page;
}

}  // namespace tenon::report
