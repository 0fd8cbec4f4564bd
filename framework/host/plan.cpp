#include "tenon/host/plan.hpp"

#include <mutex>
#include <set>

#include <fmt/format.h>

#include "tenon/cache/reuse.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/host/study.hpp"
#include "tenon/host/up_to_date.hpp"
#include "tenon/parallel/case_inputs.hpp"
#include "tenon/sdk/parallel.hpp"

namespace tenon::host {
namespace {

using evidence::CacheMode;
using workflow::VertexId;

/// What is foreseen of one vertex.
struct Foresight {
    bool is_decided = false;
    Action action = Action::unknown;
    std::vector<std::string> reasons;

    /// If it is known now what the case will give, which later cases can then be judged by.
    std::unique_ptr<workflow::Outcome> outcome;
    std::unique_ptr<cache::Entry> entry;

    /// Otherwise, a case that it waits for and whose result is still to come: perhaps itself.
    std::optional<VertexId> pending;
};

/// Walks the graph as a run would, but only through results that the cache has.
class Planner {
public:
    Planner(Site& site, Study& study)
        : site_(site),
          study_(study),
          graph_(study.graph()),
          cache_(site.cache_directory,
                 site.request.cache == CacheMode::off ? CacheMode::off : CacheMode::read,
                 site.surroundings, site.read_sets),
          baseline_(site.root, site.document, ""),
          can_reuse_(cache_.mode() != CacheMode::off && is_present(site.cache_directory)),
          foresights_(graph_.size()) {}

    PlanReport plan() {
        graph_.check(site_.jobs, [this](VertexId vertex, const workflow::Step& step, bool certain) {
            note_missing_secrets(step.policy);

            // What has been evaluated for the check need not be again.
            if (certain && (graph_.waits_for(vertex).empty() || !can_reuse_)) {
                foresee_step(vertex, step);
            }
        });

        for (VertexId start = 0; start < graph_.size();) {
            start = foresee_wave(start);
        }
        return report();
    }

private:
    void note_missing_secrets(const workflow::Policy& policy) {
        for (const std::string& name : policy.secrets) {
            if (!cache::environment_value(name)) {
                const std::lock_guard guard(secrets_mutex_);
                missing_secrets_.insert(name);
            }
        }
    }

    /// Takes the vertices from `start` that wait only for earlier ones, and returns their end.
    VertexId foresee_wave(VertexId start) {
        VertexId end = start;
        const auto is_earlier = [start](VertexId waited) { return waited < start; };
        while (end < graph_.size() && std::ranges::all_of(graph_.waits_for(end), is_earlier)) {
            ++end;
        }

        foresights_.resize(graph_.size());
        parallel_for(end - start, site_.jobs,
                     [&](std::size_t offset) { foresee(start + static_cast<VertexId>(offset)); });

        for (VertexId vertex = start; vertex < end; ++vertex) {
            if (const std::unique_ptr<workflow::Outcome>& outcome = foresights_[vertex].outcome) {
                std::vector<Fault> faults = graph_.finish(vertex, std::move(*outcome));
                if (!faults.empty()) {
                    throw Error(std::move(faults));
                }
            }
        }
        return end;
    }

    void foresee(VertexId vertex) {
        Foresight& foresight = foresights_[vertex];
        if (foresight.is_decided) {
            return;
        }

        for (const VertexId waited : graph_.waits_for(vertex)) {
            foresight.pending = foresight.pending ? foresight.pending : foresights_[waited].pending;
        }
        if (foresight.pending) {
            const std::string& awaited = graph_.node(*foresight.pending).name;
            foresight.reasons = {fmt::format("it depends on what {} will give", awaited)};

            // With nothing to reuse, only a condition could keep it from running.
            if (!can_reuse_ && !graph_.is_join(vertex) && !graph_.node(vertex).is_conditional) {
                foresight.action = foresights_[*foresight.pending].action;
            }
        } else if (!graph_.is_join(vertex)) {
            foresee_ready_case(vertex);
        }
    }

    void foresee_ready_case(VertexId vertex) {
        Foresight& foresight = foresights_[vertex];
        workflow::Resolution resolution =
            graph_.resolve(vertex, [this](VertexId producer, const std::string& output) {
                return foresights_[producer].entry->output_location(output_of(producer, output));
            });

        if (auto* skip = std::get_if<workflow::Skip>(&resolution)) {
            foresight.action = Action::skipped;
            foresight.reasons = {std::move(skip->reason)};
            foresight.outcome = std::make_unique<workflow::Outcome>(
                workflow::Outcome{.status = workflow::Status::skipped, .left_out = skip->left_out});
        } else if (auto* outcome = std::get_if<workflow::Outcome>(&resolution)) {
            take_outcome(vertex, std::move(*outcome));
        } else {
            foresee_step(vertex, std::get<workflow::Step>(resolution));
        }
    }

    void foresee_step(VertexId vertex, const workflow::Step& step) {
        Foresight& foresight = foresights_[vertex];
        foresight.is_decided = true;
        foresight.pending = vertex;

        const registry::Route& route = *graph_.node(vertex).route;
        if (route.description().application && !study_.applications().contains(&route)) {
            const Fault missing = cache::missing_application(route, site_.host.applications());
            foresight.reasons = {missing.message};
            return;
        }

        try {
            look_in_cache(vertex, step);
        } catch (const Error& error) {
            if (error.fault().code != "PROGRAM_MISSING") {
                throw;
            }
            foresight.reasons = {error.fault().message};
        }
    }

    void look_in_cache(VertexId vertex, const workflow::Step& step) {
        Foresight& foresight = foresights_[vertex];
        const workflow::Node& node = graph_.node(vertex);

        if (!can_reuse_) {
            study_.keyer().note_programs(node, step);
            foresight.action = Action::run;
            foresight.reasons = {cache_.mode() == CacheMode::off ? "the cache is off"
                                                                 : "the cache is empty"};
            return;
        }

        const std::vector<evidence::InputRecord> inputs = input_records(step);
        const cache::KeyedStep keyed = study_.keyer().key(node, step, inputs);
        const auto verify = [this](const cache::Entry& entry) { entry.verify(site_.memo); };
        cache::Reuse reuse = cache::decide_reuse(
            cache_, baseline_, {graph_.id(vertex), keyed, inputs, step.policy.observe, verify});

        foresight.action = reuse.entry ? Action::cached : Action::run;
        foresight.reasons = std::move(reuse.reasons);
        if (reuse.entry) {
            foresight.entry = std::make_unique<cache::Entry>(std::move(*reuse.entry));
            const evidence::StepResult& result = foresight.entry->result();
            take_outcome(vertex, {.status = workflow::Status::cached,
                                  .values = result.values,
                                  .outputs = evidence::as_declared(result.outputs)});
        }
    }

    void take_outcome(VertexId vertex, workflow::Outcome outcome) {
        Foresight& foresight = foresights_[vertex];
        if (workflow::is_success(outcome.status)) {
            for (const Fault& unmet : graph_.unmet_requirements(vertex, outcome.values)) {
                foresight.reasons.push_back("it would fail: " + unmet.message);
                outcome.status = workflow::Status::failed;
            }
        }

        foresight.pending.reset();
        foresight.outcome = std::make_unique<workflow::Outcome>(std::move(outcome));
    }

    std::vector<evidence::InputRecord> input_records(const workflow::Step& step) const {
        std::vector<evidence::InputRecord> records;
        records.reserve(step.inputs.size());

        for (const workflow::Input& input : step.inputs) {
            records.push_back(
                input.is_source()
                    ? parallel::record_of_source(input,
                                                 site_.surroundings.source_content(input.source))
                    : parallel::record_of_output(input, graph_.id(input.producer),
                                                 output_of(input.producer, input.output)));
        }
        return records;
    }

    const evidence::OutputRecord& output_of(VertexId producer, const std::string& name) const {
        const std::vector<evidence::OutputRecord>& outputs =
            foresights_[producer].entry->result().outputs;
        return *std::ranges::find(outputs, name, &evidence::OutputRecord::name);
    }

    PlanReport report() {
        PlanReport planned{.missing_secrets = {missing_secrets_.begin(), missing_secrets_.end()}};
        for (const VertexId vertex : graph_.cases()) {
            const workflow::Node& node = graph_.node(vertex);
            if (node.route != nullptr) {
                Foresight& foresight = foresights_[vertex];
                planned.counts.add(foresight.action);
                planned.cases.push_back(
                    {node.name, graph_.id(vertex), foresight.action, std::move(foresight.reasons)});
            }
        }

        for (const workflow::Node* node : graph_.unexpanded_nodes()) {
            planned.unexpanded_nodes.push_back(node->name);
        }
        return planned;
    }

    Site& site_;
    Study& study_;
    workflow::Graph& graph_;
    cache::ResultCache cache_;
    const cache::Baseline baseline_;
    const bool can_reuse_;
    std::vector<Foresight> foresights_;

    std::mutex secrets_mutex_;
    std::set<std::string> missing_secrets_;
};

/// `run` would name that run, whatever the cache has lost since.
PlanReport plan_of_current_run(const Path& run, const workflow::Workflow& workflow) {
    std::set<std::string_view> nested;
    for (const workflow::Node& node : workflow.nodes()) {
        if (node.route == nullptr) {
            nested.insert(node.name);
        }
    }

    PlanReport report{.up_to_date = true, .run = run};
    const std::string reason = run.filename().string() + " is up to date";
    const auto recorded =
        evidence::read_record_file<evidence::RunPlan>(run / evidence::run_file::plan);

    for (const evidence::PlannedCase& planned : recorded.cases) {
        if (!nested.contains(planned.node)) {
            const Action action =
                workflow::is_success(planned.status) ? Action::cached : Action::skipped;
            report.counts.add(action);
            report.cases.push_back({planned.node, planned.node_id, action, {reason}});
        }
    }
    return report;
}

}  // namespace

void ActionCounts::add(Action action) {
    run += action == Action::run ? 1 : 0;
    cached += action == Action::cached ? 1 : 0;
    skipped += action == Action::skipped ? 1 : 0;
    unknown += action == Action::unknown ? 1 : 0;
}

PlanReport plan(const Host& host, const RunRequest& request, const Controls& controls) {
    Site site(host, request, controls);
    Study study(site);

    const Digest resolved = site.execution_fingerprint(study.workflow().inputs());
    const std::optional<CurrentRun> current = find_current_run(
        site, [&](const evidence::Fingerprints& earlier) { return earlier.execution == resolved; });
    if (current) {
        return plan_of_current_run(current->directory, study.workflow());
    }

    study.find_applications();
    return Planner(site, study).plan();
}

}  // namespace tenon::host
