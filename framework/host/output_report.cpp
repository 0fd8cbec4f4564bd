#include "tenon/host/output_report.hpp"

#include <set>

#include "tenon/evidence/history.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/host/case_finder.hpp"
#include "tenon/host/sealed_run.hpp"

namespace tenon::host {

OutputReport report_outputs(const Path& run, const std::optional<std::string>& node) {
    OutputReport report{.run = evidence::resolve_run(run)};
    require_sealed(report.run);

    const Path index = path_in_run(report.run, evidence::run_file::output_index);
    report.outputs = evidence::read_record_file<evidence::OutputIndex>(index).outputs;

    if (node) {
        const std::vector<std::string> found = find_cases(report.run, *node);
        const std::set<std::string> ids(found.begin(), found.end());
        std::erase_if(report.outputs, [&](const evidence::IndexedOutput& output) {
            return !ids.contains(output.node_id);
        });
    }
    return report;
}

}  // namespace tenon::host
