#include "tenon/report/run_evidence.hpp"

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/read_record.hpp"

namespace tenon::report {

bool CaseEvidence::has_failed() const {
    return trace.status == evidence::Status::failed || trace.status == evidence::Status::timed_out;
}

std::string CaseEvidence::path_of(std::string_view inner) const {
    return fmt::format("{}/{}", evidence::node_path(trace.node_id), inner);
}

std::string CaseEvidence::path_of(const evidence::OutputRecord& output) const {
    return path_of(fmt::format("{}/{}", evidence::node_file::outputs, output.path));
}

std::vector<evidence::GraphNode> read_nodes(const RunEvidence& run) {
    const Path path = run.directory / evidence::run_file::graph;
    return evidence::read_record_file<evidence::GraphOutline>(path).nodes;
}

}  // namespace tenon::report
