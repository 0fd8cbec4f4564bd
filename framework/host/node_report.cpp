#include "tenon/host/node_report.hpp"

#include <unordered_map>

#include "tenon/evidence/history.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/host/case_finder.hpp"
#include "tenon/host/sealed_run.hpp"

namespace tenon::host {
namespace {

CaseDetails details_of(const Path& run, const evidence::Trace& trace) {
    using evidence::read_record_file;
    namespace file = evidence::node_file;

    const std::string folder = evidence::node_path(trace.node_id);
    const auto record = [&](const char* name) { return path_in_run(run, folder + '/' + name); };

    CaseDetails details{.directory = run / folder};
    if (trace.logs) {
        details.parameters = read_record_file<json::object>(record(file::parameters));
        details.inputs = read_record_file<evidence::InputIndex>(record(file::input_index)).inputs;
        details.attempts =
            read_record_file<evidence::AttemptList>(record(file::attempt_list)).attempts;
    }
    if (trace.outputs) {
        details.outputs =
            read_record_file<evidence::NodeOutputIndex>(record(file::output_index)).outputs;
    }
    if (trace.observation && trace.observation->reads) {
        const Path reads = path_in_run(run, evidence::read_set_path(*trace.observation->reads));
        details.reads = read_record_file<evidence::ReadSet>(reads).reads;
    }
    return details;
}

}  // namespace

NodeReport report_node(const Path& run, const std::string& node) {
    NodeReport report{.run = evidence::resolve_run(run), .node = node};
    const bool is_sealed = has_seal(report.run);

    for (const std::string& id : find_cases(report.run, node)) {
        std::optional<evidence::Trace> trace =
            is_sealed ? read_trace(report.run, id) : read_trace_if_ended(report.run, id);
        if (trace) {
            report.cases.push_back(std::move(*trace));
        } else {
            report.unfinished.push_back(id);
        }
    }

    if (report.cases.size() == 1 && report.unfinished.empty()) {
        report.details = details_of(report.run, report.cases.front());
    }
    return report;
}

std::vector<Explanation> explain(const NodeReport& report) {
    std::vector<Explanation> explanations;
    std::unordered_map<std::string, std::size_t> places;

    for (const evidence::Trace& trace : report.cases) {
        Explanation own{.status = trace.status, .reasons = trace.reasons, .failures = trace.faults};
        for (Fault& fault : own.failures) {
            fault.node.clear();
        }

        const auto [place, is_new] = places.try_emplace(message_text(own), explanations.size());
        if (is_new) {
            explanations.push_back(std::move(own));
        }
        explanations[place->second].cases.push_back(trace.node_id);
    }
    return explanations;
}

}  // namespace tenon::host
