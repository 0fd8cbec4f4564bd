#include "tenon/host/replay/selection.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/host/case_finder.hpp"

namespace tenon::host {
namespace {

std::map<std::string, std::size_t> wave_of_each_node(const Path& run) {
    std::map<std::string, std::size_t> waves;
    const auto graph =
        evidence::read_record_file<evidence::GraphOutline>(run / evidence::run_file::graph);

    for (const evidence::GraphNode& node : graph.nodes) {
        std::size_t wave = 0;
        for (const std::string& used : node.uses) {
            wave = std::max(wave, waves[used]);
        }
        for (const std::string& needed : node.needs) {
            wave = std::max(wave, waves[needed] + 1);
        }
        waves[node.name] = wave;
    }
    return waves;
}

/// An inner node need not vary over every axis of the node that holds its workflow.
bool lies_in_nested_case(const evidence::Trace& inner, const evidence::Trace& holder) {
    const auto agrees = [&](const json::key_value_pair& axis) {
        const json::value* own = inner.case_.if_contains(axis.key());
        return own == nullptr || *own == axis.value();
    };
    return inner.node.starts_with(holder.node + '.') && std::ranges::all_of(holder.case_, agrees);
}

/// Null if it is the name of a node that has axes. Throws UNKNOWN_NODE if it is neither.
const evidence::Trace* case_with_id(const VerifiedRun& run, const std::string& id) {
    for (const CaseRecords& records : run.cases) {
        if (records.trace.node_id == id) {
            return &records.trace;
        }
    }
    find_cases(run.directory, id);
    return nullptr;
}

/// A job that Slurm refused, lost or ended says nothing about its step.
bool was_ended_by_slurm(const evidence::Trace& trace) {
    return !trace.faults.empty() && trace.faults.front().code.starts_with("SLURM_");
}

bool has_finished_step(const evidence::Trace& trace) {
    return trace.logs && trace.policy && trace.cache &&
           trace.status != evidence::Status::cancelled && !was_ended_by_slurm(trace);
}

}  // namespace

ReplaySelection select_for_replay(const VerifiedRun& run, const std::optional<std::string>& node) {
    const evidence::Trace* one_case = node ? case_with_id(run, *node) : nullptr;
    const auto is_named = [&](const evidence::Trace& trace) {
        if (one_case != nullptr) {
            return &trace == one_case || lies_in_nested_case(trace, *one_case);
        }
        return !node || trace.node == *node || trace.node.starts_with(*node + '.');
    };

    ReplaySelection selection;
    std::map<std::string, std::size_t> waves = wave_of_each_node(run.directory);
    for (const CaseRecords& records : run.cases) {
        const evidence::Trace& trace = records.trace;
        if (!is_named(trace) || trace.route == registry::workflow_version) {
            continue;
        }
        if (!has_finished_step(trace)) {
            ++selection.left_out;
            continue;
        }

        const std::size_t wave = waves[trace.node];
        selection.waves.resize(std::max(selection.waves.size(), wave + 1));
        selection.waves[wave].push_back(selection.cases.size());
        selection.cases.push_back(&records);
    }

    if (selection.cases.empty()) {
        throw Error("NOTHING_TO_REPLAY",
                    fmt::format("no step of {} was executed to its end or taken from the cache",
                                node.value_or("the run")),
                    "`tenon why RUN NODE` says what became of a node");
    }
    return selection;
}

}  // namespace tenon::host
