#include "tenon/parallel/case_run.hpp"

#include "tenon/cache/payload.hpp"
#include "tenon/parallel/adoption.hpp"
#include "tenon/parallel/attempt_job.hpp"
#include "tenon/runtime/observe/sighting.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::parallel {
namespace {

using evidence::CacheDecision;
using evidence::ObservationState;
using evidence::Status;
namespace node_file = evidence::node_file;

}  // namespace

CaseRun::CaseRun(const RunContext& context, VertexId vertex)
    : context_(context),
      vertex_(vertex),
      name_(context.book.name_of(vertex)),
      started_(evidence::now()),
      writer_(context.run.directory(), name_.id, context.run.shared_files()),
      trace_{.node = name_.node->name,
             .node_id = name_.id,
             .case_ = std::move(name_.axes),
             .route = evidence::route_name(*name_.node)},
      ended_{.node = name_.node} {}

CaseRun::Next CaseRun::prepare() {
    if (std::optional<EndedCase> ended = resolve()) {
        return std::move(*ended);
    }

    try {
        take_key();
    } catch (const Error& error) {
        return fail(error.faults());
    }

    if (std::optional<EndedCase> adopted = adopt()) {
        return std::move(*adopted);
    }

    const auto restore = [this](const cache::Entry& entry) {
        place_sources();
        record_request();
        entry.restore(writer_, context_.surroundings.memo(), context_.run.shared_files());
    };
    const cache::Reuse decided =
        cache::decide_reuse(context_.cache, context_.baseline,
                            {id(), keyed_, inputs_->records(), step_.policy.observe, restore});

    trace_.reasons = decided.reasons;
    trace_.cache->decision = decided.decision;
    has_stale_entry_ = decided.has_stale_entry;
    ended_.repeatable = decided.decision != CacheDecision::off;
    if (decided.entry) {
        return reuse(decided);
    }

    // A damaged entry may have been restored in part.
    if (std::exchange(is_placed_, false)) {
        writer_.discard();
    }

    try {
        require_means(step_.policy, context_.capacity, context_.cluster.takes(step_.policy));
    } catch (const Error& error) {
        return fail(error.faults());
    }
    return want_attempt();
}

std::optional<EndedCase> CaseRun::resolve() {
    workflow::Resolution resolution;
    try {
        resolution = context_.book.resolve(vertex_);
    } catch (const Error& error) {
        return fail(error.faults());
    }

    if (auto* skip = std::get_if<workflow::Skip>(&resolution)) {
        trace_.reasons = {std::move(skip->reason)};
        ended_.outcome.left_out = skip->left_out;
        return end(Status::skipped);
    }
    if (auto* outcome = std::get_if<workflow::Outcome>(&resolution)) {
        return end_nested(std::move(*outcome));
    }

    step_ = std::get<workflow::Step>(std::move(resolution));
    return std::nullopt;
}

EndedCase CaseRun::end_nested(workflow::Outcome outcome) {
    ended_.outcome = std::move(outcome);
    if (!workflow::is_success(ended_.outcome.status)) {
        trace_.reasons = {ended_.outcome.reason};
        return end(ended_.outcome.status);
    }

    trace_.reasons = {"it gathers what the nodes of its workflow offer"};
    trace_.values = ended_.outcome.values;
    trace_.faults = context_.book.unmet_requirements(vertex_, trace_.values);
    return end(trace_.faults.empty() ? Status::succeeded : Status::failed);
}

void CaseRun::take_key() {
    inputs_.emplace(context_, step_.inputs);
    keyed_ = context_.keyer.key(*name_.node, step_, inputs_->records());

    const evidence::AdaptorRecord& adaptor = context_.routes.at(name_.node->route).adaptor;
    trace_.plugin = adaptor.plugin;
    trace_.application = adaptor.application;
    trace_.policy = policy_record(step_.policy, keyed_);
    trace_.cache = {.key = keyed_.key};
}

std::optional<EndedCase> CaseRun::adopt() {
    if (!context_.run.is_resumed()) {
        return std::nullopt;
    }

    std::optional<AdoptedCase> adopted =
        adopt_case(context_, writer_, keyed_.key, step_.parameters, inputs_->records());
    if (!adopted) {
        return std::nullopt;
    }

    const evidence::CacheRecord& cache = *adopted->trace.cache;
    ended_.adopted = true;
    ended_.repeatable = cache.stored || cache.decision == CacheDecision::hit;
    ended_.outcome = {.status = adopted->trace.status,
                      .values = std::move(adopted->trace.values),
                      .outputs = evidence::as_declared(adopted->summary.outputs)};
    ended_.summary = std::move(adopted->summary);
    return std::move(ended_);
}

void CaseRun::place_sources() {
    if (context_.run.is_resumed()) {
        writer_.discard();
    }

    is_placed_ = true;
    is_request_recorded_ = false;
    writer_.begin_inputs();
    inputs_->place_sources(writer_.directory());
}

void CaseRun::record_request() {
    if (!std::exchange(is_request_recorded_, true)) {
        inputs_->place_outputs(writer_.directory());
        writer_.record_request(step_.parameters, inputs_->records());
    }
}

EndedCase CaseRun::reuse(const cache::Reuse& hit) {
    const RouteEvidence& route = context_.routes.at(name_.node->route);
    writer_.write_reference(*route.reference);
    trace_.schema_snapshot = route.reference_digest;
    trace_.cache->origin_run = hit.entry->manifest().run_id;

    context_.cache.touch(*hit.entry);
    if (hit.reads) {
        context_.observed.keep(hit.reads);
    } else if (step_.policy.observe) {
        ended_.unobserved = context_.workers.observer_refusal();
    }
    return judge(Status::cached, hit.entry->result());
}

EndedCase CaseRun::accept(runtime::AttemptReport report) {
    evidence::StepResult result{.outputs = std::move(report.outputs),
                                .checks = std::move(report.checks),
                                .values = std::move(report.values),
                                .logs = *trace_.logs,
                                .recorded_directory = std::move(report.recorded_directory)};

    SettledReads settled;
    if (report.observed) {
        settled = context_.observed.settle(std::move(*report.observed));
        result.observation = {ObservationState::observed, settled.reads->digest};
    } else if (report.observer_refused) {
        result.observation.state = ObservationState::refused;
    }

    for (const evidence::Fact& fact : keyed_.used_in_place) {
        const std::string doubt = runtime::changed_while_running(fact.subject);
        if (!context_.surroundings.holds(fact) &&
            std::ranges::find(settled.doubts, doubt) == settled.doubts.end()) {
            settled.doubts.push_back(doubt);
        }
    }

    const Path outputs = writer_.directory() / node_file::outputs;
    for (const evidence::OutputRecord& output : result.outputs) {
        cache::vouch_for_retained(context_.surroundings.memo(), outputs / output.path, output);
    }
    writer_.record_attempts(std::exchange(attempts_, {}), result.logs);
    writer_.record_outputs(result.outputs);

    store(result, settled);
    return judge(Status::succeeded, result);
}

void CaseRun::store(evidence::StepResult result, const SettledReads& settled) {
    if (trace_.cache->decision == CacheDecision::off) {
        return;
    }

    for (const std::string& doubt : settled.doubts) {
        trace_.reasons.push_back("its result was not cached: " + doubt);
        ended_.repeatable = false;
    }
    if (!ended_.repeatable || context_.cache.mode() != evidence::CacheMode::readwrite) {
        return;
    }

    try {
        context_.cache.store({.cache_key = keyed_.key,
                              .node_id = id(),
                              .run_id = context_.run_id,
                              .result = std::move(result)},
                             {.parts = keyed_.parts}, writer_.directory(), settled.reads,
                             has_stale_entry_);
        trace_.cache->stored = true;
    } catch (const Error& error) {
        trace_.reasons.push_back("its result could not be written to the cache");
        ended_.run_faults = error.faults();
    }
}

EndedCase CaseRun::abandon(bool follows_failure) {
    if (follows_failure && !inputs_) {
        if (std::optional<EndedCase> ended = resolve()) {
            return std::move(*ended);
        }
    }

    trace_.reasons.emplace_back(attempts_.attempts.empty()
                                    ? "the run was stopped before it started"
                                    : "the run was stopped before it was tried again");
    return end(Status::cancelled);
}

/// `require` comes after the cache, so that editing one reruns no application.
EndedCase CaseRun::judge(Status status, const evidence::StepResult& result) {
    trace_.values = result.values;
    trace_.checks = result.checks;
    trace_.logs = result.logs;
    trace_.observation = result.observation;
    trace_.recorded_directory = result.recorded_directory;

    trace_.outputs.emplace();
    for (const evidence::OutputRecord& output : result.outputs) {
        (*trace_.outputs)[output.name] = output.sha256;
    }

    ended_.outcome.values = result.values;
    ended_.outcome.outputs = evidence::as_declared(result.outputs);
    trace_.faults = context_.book.unmet_requirements(vertex_, result.values);
    return end(trace_.faults.empty() ? status : Status::failed);
}

EndedCase CaseRun::fail(std::vector<Fault> faults) {
    if (context_.workers.is_stopped()) {
        return abandon(false);
    }

    for (Fault& fault : faults) {
        trace_.faults.push_back(context_.book.placed(vertex_, std::move(fault)));
    }
    trace_.reasons.emplace_back("it could not be started");
    return end(Status::failed);
}

EndedCase CaseRun::end(Status status) {
    if (!attempts_.attempts.empty()) {
        writer_.record_attempts(attempts_, *trace_.logs);
    }
    if (!is_placed_ && context_.run.is_resumed()) {
        writer_.discard();
    }
    if (trace_.cache) {
        trace_.cache->parts = std::move(keyed_.parts);
    }

    trace_.status = status;
    trace_.started = evidence::timestamp(started_);
    trace_.seconds = evidence::seconds_between(
        started_, std::max(started_, finished_.value_or(evidence::now())));

    ended_.outcome.status = status;
    ended_.summary = writer_.finish(trace_);
    ended_.summary.counted = name_.node->route != nullptr || !trace_.faults.empty();
    ended_.faults = std::move(trace_.faults);

    context_.run.log().append({.event = evidence::EventKind::node_finished,
                               .node_id = id(),
                               .status = std::string(name_of(status))});
    return std::move(ended_);
}

}  // namespace tenon::parallel
