#include "tenon/parallel/worker_pool.hpp"

#include <poll.h>

#include "tenon/cache/programs.hpp"
#include "tenon/runtime/supervisor.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::parallel {
namespace {

using runtime::Message;
using runtime::WorkerProcess;

/// A plugin that dies on every case must not cost a deadline for each. After this many deaths, one
/// that dies on a batch fails the whole batch; a crash costs little, so it counts for little.
constexpr int death_budget = 300;
constexpr int cost_of_overrun = 100;

Message parts_of_reply(Message reply) {
    if (reply.at(0) == runtime::reply::refused) {
        throw Error(parse_record<Refusal>(reply.at(1)).faults);
    }
    reply.erase(reply.begin());
    return reply;
}

Digest request_digest(const registry::Route& route, std::string_view request) {
    Hasher hasher;
    hasher.add_field(route.name());
    hasher.add(request);
    return hasher.finish();
}

}  // namespace

bool is_plugin_failure(const Fault& fault) {
    return fault.code == runtime::plugin_crashed || fault.code == runtime::plugin_timeout ||
           fault.code == "PLUGIN_REPLY_INVALID";
}

runtime::RouteAddress address_of(const registry::Route& route) {
    return {route.plugin().path, route.plugin().sha256, route.name()};
}

WorkerPool::WorkerPool(Path worker_program, const Cancellation* cancellation)
    : worker_program_(std::move(worker_program)), cancellation_(cancellation) {}

WorkerPool::~WorkerPool() {
    dismiss_idle();
}

bool WorkerPool::is_stopped() const {
    return stopped_.is_cancelled() || (cancellation_ != nullptr && cancellation_->is_cancelled());
}

std::array<int, 2> WorkerPool::stop_signals() const {
    return {stopped_.descriptor(), cancellation_ != nullptr ? cancellation_->descriptor() : -1};
}

void WorkerPool::await_stop(std::chrono::steady_clock::time_point until) const {
    const auto [own, callers] = stop_signals();
    std::array<pollfd, 2> watched = {{{own, POLLIN, 0}, {callers, POLLIN, 0}}};
    ::poll(watched.data(), watched.size(), runtime::milliseconds_until(until));
}

void WorkerPool::warm_up() {
    auto worker = std::make_unique<WorkerProcess>(worker_program_);

    const std::lock_guard guard(idle_mutex_);
    idle_.push_back(std::move(worker));
}

void WorkerPool::dismiss_idle() {
    const std::lock_guard guard(idle_mutex_);
    for (std::unique_ptr<WorkerProcess>& worker : std::exchange(idle_, {})) {
        worker->dismiss();
        dismissed_.push_back(std::move(worker));
    }
}

WorkerPool::Exchange WorkerPool::exchange(const Message& request,
                                          const std::function<void()>& meanwhile) {
    if (is_stopped()) {
        return {};
    }

    std::unique_ptr<WorkerProcess> worker;
    std::unique_lock guard(idle_mutex_);
    if (!idle_.empty()) {
        worker = std::move(idle_.back());
        idle_.pop_back();
    }
    guard.unlock();

    if (!worker) {
        worker = std::make_unique<WorkerProcess>(worker_program_);
    }

    worker->send(request);
    if (meanwhile) {
        meanwhile();
    }
    Exchange result{.reply = worker->await_reply(stop_signals()), .worker = worker->id()};

    if (!result.reply) {
        result.death = worker->bury();
    } else if (!worker->was_cancelled()) {
        guard.lock();
        idle_.push_back(std::move(worker));
    }
    return result;
}

Message WorkerPool::ask(const Message& request, const Path& library, std::string_view doing) {
    Exchange result = exchange(request);
    if (!result.reply) {
        throw Error(death_fault(result.death, library, doing));
    }
    return parts_of_reply(std::move(*result.reply));
}

Fault WorkerPool::death_fault(const runtime::Death& death, const Path& library,
                              std::string_view doing) const {
    if (is_stopped()) {
        return {.code = "CANCELLED", .message = "the run was stopped"};
    }
    return runtime::fault_of_death(death, library, doing);
}

registry::PluginDescription WorkerPool::describe(const Path& library) {
    const std::string text = memory_.recall(library, runtime::request::describe, [&] {
        return ask({runtime::request::describe, library.string()}, library, "loading").at(0);
    });
    return parse_record<registry::PluginDescription>(text);
}

std::vector<WorkerPool::SharedInspection> WorkerPool::inspect(
    const registry::Route& route, std::span<const SourcesRequest> requests) {
    std::vector<std::string> texts;
    std::vector<Digest> digests;
    texts.reserve(requests.size());
    digests.reserve(requests.size());
    for (const SourcesRequest& request : requests) {
        texts.push_back(message_text(request));
        digests.push_back(request_digest(route, texts.back()));
    }

    std::vector<SharedInspection> answers(requests.size());
    std::vector<std::size_t> unanswered;
    std::vector<std::string> questions;

    std::unique_lock guard(inspections_mutex_);
    for (std::size_t i = 0; i < requests.size(); ++i) {
        if (const auto known = by_request_.find(digests[i]); known != by_request_.end()) {
            answers[i] = known->second;
        } else {
            unanswered.push_back(i);
            questions.push_back(std::move(texts[i]));
        }
    }
    guard.unlock();

    if (unanswered.empty()) {
        return answers;
    }
    const std::vector<SharedInspection> fresh = inspect_afresh(route, std::move(questions));

    guard.lock();
    for (std::size_t i = 0; i < unanswered.size(); ++i) {
        answers[unanswered[i]] = fresh.at(i);
        by_request_[digests[unanswered[i]]] = fresh[i];
    }
    return answers;
}

std::vector<WorkerPool::SharedInspection> WorkerPool::inspect_afresh(
    const registry::Route& route, std::vector<std::string> requests) {
    Message request = {runtime::request::inspect, message_text(address_of(route))};
    const std::size_t first = request.size();
    std::ranges::move(requests, std::back_inserter(request));

    std::vector<SharedInspection> answers;
    Exchange result = exchange(request);
    if (result.reply) {
        for (const std::string& text : parts_of_reply(std::move(*result.reply))) {
            answers.push_back(intern(text));
        }
        return answers;
    }

    std::unique_lock guard(inspections_mutex_);
    const int deaths = deaths_[&route] += result.death.overran ? cost_of_overrun : 1;
    guard.unlock();

    if (requests.size() == 1 || deaths > death_budget || is_stopped()) {
        const Fault fault = death_fault(result.death, route.plugin().path, "planning");
        return {requests.size(), intern(message_text(registry::Inspection{.faults = {fault}}))};
    }

    // Halving finds the cases that it dies on, so that only those fail.
    const auto middle = request.begin() + static_cast<std::ptrdiff_t>(first + requests.size() / 2);
    answers = inspect_afresh(route, {request.begin() + static_cast<std::ptrdiff_t>(first), middle});
    std::ranges::move(inspect_afresh(route, {middle, request.end()}), std::back_inserter(answers));
    return answers;
}

WorkerPool::SharedInspection WorkerPool::intern(const std::string& text) {
    const Digest digest = Digest::of(text);

    const std::lock_guard guard(inspections_mutex_);
    SharedInspection& kept = by_answer_[digest];
    if (!kept) {
        kept = std::make_shared<registry::Inspection>(parse_record<registry::Inspection>(text));
    }
    return kept;
}

std::optional<std::string> WorkerPool::measure_version(const registry::Route& route,
                                                       const Path& program, bool afresh) {
    const std::string query =
        message_text(runtime::VersionQuery{program, *route.description().application});
    const auto measure = [&] {
        return ask({runtime::request::measure, query}, route.plugin().path,
                   "reading its application's version")
            .at(0);
    };

    // Many a program gives the version of a library that it loads.
    const std::string libraries = cache::environment_value("LD_LIBRARY_PATH").value_or("");
    std::string version = memory_.recall(program, query + libraries, measure, afresh);
    return version.empty() ? std::nullopt : std::optional(std::move(version));
}

const std::string& WorkerPool::observer_refusal() {
    std::call_once(observer_tried_, [this] {
        Exchange result = exchange({runtime::request::can_observe});
        observer_refusal_ = result.reply ? parts_of_reply(std::move(*result.reply)).at(0)
                                         : "a worker that tried it " + result.death.cause;
    });
    return observer_refusal_;
}

runtime::AttemptReport WorkerPool::attempt(const runtime::AttemptJob& job,
                                           const std::function<void()>& meanwhile) {
    Exchange result = exchange({runtime::request::attempt, message_text(job)}, meanwhile);
    if (result.reply) {
        return parse_record<runtime::AttemptReport>(parts_of_reply(std::move(*result.reply)).at(0));
    }

    runtime::AttemptReport report = runtime::report_of_death(result.death, job, result.worker);
    if (is_stopped()) {
        return {.status = evidence::Status::cancelled};
    }
    return report;
}

}  // namespace tenon::parallel
