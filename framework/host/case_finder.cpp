#include "tenon/host/case_finder.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/host/sealed_run.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::host {

namespace {

/// The graph also names the nodes that have no case yet.
std::vector<std::string> node_names(const Path& run, const std::vector<std::string>& ids) {
    std::set<std::string> names;
    for (const std::string& id : ids) {
        names.emplace(node_of(id));
    }

    const auto graph =
        evidence::read_record_if_sound<evidence::GraphOutline>(run / evidence::run_file::graph);
    for (const evidence::GraphNode& node : graph.value_or(evidence::GraphOutline()).nodes) {
        names.insert(node.name);
    }
    return {names.begin(), names.end()};
}

Path trace_path(const Path& run, const std::string& node_id) {
    return path_in_run(run, evidence::node_path(node_id) + '/' + evidence::node_file::trace);
}

}  // namespace

std::string_view node_of(std::string_view id) {
    return id.substr(0, id.find('@'));
}

std::vector<std::string> list_cases(const Path& run) {
    std::vector<std::string> ids;
    if (has_seal(run)) {
        auto plan = evidence::read_record_file<evidence::RunPlan>(run / evidence::run_file::plan);
        for (evidence::PlannedCase& planned : plan.cases) {
            ids.push_back(std::move(planned.node_id));
        }
        return ids;
    }

    for (DirectoryEntry& entry : list_directory(path_in_run(run, evidence::run_file::nodes))) {
        ids.push_back(std::move(entry.name));
    }
    return ids;
}

std::vector<std::string> find_cases(const Path& run, const std::string& node) {
    const std::vector<std::string> ids = list_cases(run);
    if (std::ranges::find(ids, node) != ids.end()) {
        return {node};
    }

    const std::string_view name = node_of(node);
    std::vector<std::string> cases;
    std::ranges::copy_if(ids, std::back_inserter(cases),
                         [&](const std::string& id) { return node_of(id) == name; });

    const std::vector<std::string> names = node_names(run, ids);
    if (std::ranges::find(names, name) == names.end()) {
        throw Error("UNKNOWN_NODE", fmt::format("the run has no node '{}'", name),
                    choices_hint(name, names, "its nodes are"));
    }
    if (name == node && !cases.empty()) {
        return cases;
    }
    if (!has_seal(run)) {
        return {};
    }
    throw Error("UNKNOWN_NODE", fmt::format("the run has no case '{}'", node),
                choices_hint(node, cases, "that node's cases are"));
}

bool is_counted(const evidence::Trace& trace) {
    return trace.route != registry::workflow_version || !trace.faults.empty();
}

Path path_in_run(const Path& run, const std::string& inner) {
    const auto refuse = [&](std::string_view problem) {
        throw Error(Fault{.code = "INVALID_RECORD",
                          .message = fmt::format("{} {}", inner, problem),
                          .hint = "`tenon verify` checks the whole run",
                          .path = inner});
    };
    if (!is_inner_path(inner)) {
        refuse("is not a path in the run");
    }

    Path path = run;
    for (const std::string_view part : split(inner, '/')) {
        path /= std::string(part);
        if (status_of(path, Links::refuse).type == FileType::link) {
            refuse("passes through a link");
        }
    }
    return path;
}

evidence::Trace read_trace(const Path& run, const std::string& node_id) {
    return evidence::read_record_file<evidence::Trace>(trace_path(run, node_id));
}

std::optional<evidence::Trace> read_trace_if_ended(const Path& run, const std::string& node_id) {
    return evidence::read_record_if_sound<evidence::Trace>(trace_path(run, node_id));
}

}  // namespace tenon::host
