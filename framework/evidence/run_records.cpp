#include "tenon/evidence/run_records.hpp"

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon_build.hpp"

namespace tenon::evidence {

void Counts::add(Status status) {
    switch (status) {
        case Status::succeeded:
            ++succeeded;
            break;
        case Status::cached:
            ++cached;
            break;
        case Status::failed:
            ++failed;
            break;
        case Status::timed_out:
            ++timed_out;
            break;
        case Status::skipped:
            ++skipped;
            break;
        case Status::cancelled:
            ++cancelled;
            break;
    }
}

std::string route_name(const workflow::Node& node) {
    return node.route != nullptr ? node.route->name() : std::string(registry::workflow_version);
}

IndexedOutput indexed_output(const std::string& node, const std::string& node_id,
                             const json::object& axes, const OutputRecord& output,
                             const Digest& key, Status status) {
    IndexedOutput indexed;
    static_cast<Content&>(indexed) = output;
    indexed.node = node;
    indexed.node_id = node_id;
    indexed.case_ = axes;
    indexed.name = output.name;
    indexed.path = fmt::format("{}/{}/{}", node_path(node_id), node_file::outputs, output.path);
    indexed.media_type = output.media_type;
    indexed.producer_fingerprint = key;
    indexed.promotable = workflow::is_success(status);
    return indexed;
}

Generator generator() {
    return {.name = "tenon", .version = build::version};
}

}  // namespace tenon::evidence
