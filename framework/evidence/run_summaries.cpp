#include "tenon/evidence/run_summaries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/evidence/record_file.hpp"
#include "tenon/evidence/run_schema.hpp"
#include "tenon/sdk/table.hpp"

namespace tenon::evidence {

struct AuthoredNode : GraphNode {
    std::optional<json::value> authored;
};

BOOST_DESCRIBE_STRUCT(AuthoredNode, (GraphNode), (authored))

struct GraphSnapshot {
    std::string_view version = graph_version;
    Digest fingerprint;
    json::object inputs;
    std::vector<AuthoredNode> nodes;
};

BOOST_DESCRIBE_STRUCT(GraphSnapshot, (), (version, fingerprint, inputs, nodes))

struct Lineage {
    std::string_view node_id;
    std::vector<Origin> inputs;
    std::map<std::string, Digest> outputs;
};

BOOST_DESCRIBE_STRUCT(Lineage, (), (node_id, inputs, outputs))

struct CheckedCase {
    std::string_view node_id;
    std::vector<Check> checks;
};

BOOST_DESCRIBE_STRUCT(CheckedCase, (), (node_id, checks))

struct TimelineSpan {
    std::string_view node_id;
    Status status = Status::skipped;
    std::string_view started;
    double seconds = 0;
};

BOOST_DESCRIBE_STRUCT(TimelineSpan, (), (node_id, status, started, seconds))

/// The scheduler when it stopped, with nothing ready, blocked or in flight any more.
struct Checkpoint {
    std::string_view version = checkpoint_version;
    std::string_view reason;
    std::map<std::string, std::vector<std::string_view>> completed;
};

BOOST_DESCRIBE_STRUCT(Checkpoint, (), (version, reason, completed))

namespace {

using Cases = std::vector<const CaseSummary*>;

template <class Describe>
void write_list(RunWriter& run, const char* path, std::string_view version, const Cases& cases,
                Describe describe) {
    ListFile list(run.directory() / path, version, "cases");
    for (const CaseSummary* summary : cases) {
        list.add(describe(*summary));
    }
    run.note(path, list.finish());
}

RunSummary write_output_index(RunWriter& run, const Cases& cases) {
    RunSummary totals;
    ListFile index(run.directory() / run_file::output_index, OutputIndex().version, "outputs");
    for (const CaseSummary* summary : cases) {
        for (const OutputRecord& output : summary->outputs) {
            index.add(indexed_output(summary->node, summary->node_id, summary->axes, output,
                                     *summary->key, summary->status));
            ++totals.outputs;
            totals.output_bytes += output.size;
        }
    }
    run.note(run_file::output_index, index.finish());
    return totals;
}

Lineage lineage_of(const CaseSummary& summary) {
    Lineage lineage{.node_id = summary.node_id, .inputs = summary.inputs};
    for (const OutputRecord& output : summary.outputs) {
        lineage.outputs[output.name] = output.sha256;
    }
    return lineage;
}

void write_checkpoint(RunWriter& run, const Cases& cases) {
    Checkpoint checkpoint;
    for (const CaseSummary* summary : cases) {
        checkpoint.completed[std::string(name_of(summary->status))].push_back(summary->node_id);
    }
    const bool stopped = checkpoint.completed.contains(std::string(name_of(Status::cancelled)));
    checkpoint.reason = stopped ? "the run was stopped" : "every case has ended";
    run.write(run_file::checkpoint, record_text(checkpoint));
}

/// Nothing for a node of a nested workflow, which another document declares.
std::optional<json::value> as_authored(const workflow::Workflow& workflow,
                                       const std::string& node) {
    if (workflow.standalone_route() != nullptr) {
        return workflow.authored();
    }
    const json::value* declared = workflow.authored().at("nodes").as_object().if_contains(node);
    return declared != nullptr ? std::optional(*declared) : std::nullopt;
}

}  // namespace

void write_graph_snapshot(RunWriter& run, const workflow::Workflow& workflow,
                          const Digest& fingerprint) {
    GraphSnapshot graph{.fingerprint = fingerprint, .inputs = workflow.inputs()};
    for (const workflow::Node& node : workflow.nodes()) {
        graph.nodes.push_back({{node.name, route_name(node), node.axes, node.uses, node.needs},
                               as_authored(workflow, node.name)});
    }
    run.write(run_file::graph, record_text(graph));
}

void write_results(RunWriter& run, workflow::ResultsTable table) {
    Results results{.columns = std::move(table.axis_columns), .rows = std::move(table.rows)};
    results.columns.emplace_back("status");
    results.columns.insert(results.columns.end(), table.value_columns.begin(),
                           table.value_columns.end());

    run.write(run_file::results_csv, csv_text(results.columns, results.rows));
    run.write(run_file::results_json, record_text(results));
}

RunSummary write_case_lists(RunWriter& run, const Cases& cases) {
    write_list(run, run_file::plan, RunPlan().version, cases, [](const CaseSummary& summary) {
        return PlannedCase{summary.node, summary.node_id, summary.status, summary.key};
    });
    write_list(run, run_file::lineage, lineage_version, cases, lineage_of);
    write_list(
        run, run_file::verification, verification_version, cases,
        [](const CaseSummary& summary) { return CheckedCase{summary.node_id, summary.checks}; });

    Cases by_time = cases;
    std::ranges::stable_sort(by_time, {}, &CaseSummary::started);
    write_list(run, run_file::timeline, timeline_version, by_time, [](const CaseSummary& summary) {
        return TimelineSpan{summary.node_id, summary.status, summary.started, summary.seconds};
    });

    write_checkpoint(run, cases);
    return write_output_index(run, cases);
}

}  // namespace tenon::evidence
