#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "tenon/cache/user_memory.hpp"
#include "tenon/parallel/cancellation.hpp"
#include "tenon/registry/route_caller.hpp"
#include "tenon/runtime/messages.hpp"
#include "tenon/runtime/worker_process.hpp"

namespace tenon::parallel {

/// Whether a fault says that a plugin broke down, rather than that it refused something.
bool is_plugin_failure(const Fault& fault);

runtime::RouteAddress address_of(const registry::Route& route);

/// The workers of one operation. A worker is started only when none is idle, and one that dies is
/// replaced. Safe to use from many threads.
///
/// A call throws what the plugin refuses, PLUGIN_CRASHED, PLUGIN_TIMEOUT or CANCELLED.
class WorkerPool : public registry::RouteCaller {
public:
    /// `cancellation` may be null, and must otherwise outlive the pool.
    WorkerPool(Path worker_program, const Cancellation* cancellation);
    ~WorkerPool() override;

    registry::PluginDescription describe(const Path& library) override;

    std::vector<std::shared_ptr<const registry::Inspection>> inspect(
        const registry::Route& route, std::span<const SourcesRequest> requests) override;

    /// Nothing if the application does not tell. `afresh` ignores a remembered answer.
    std::optional<std::string> measure_version(const registry::Route& route, const Path& program,
                                               bool afresh);

    /// Why the kernel does not let reads be observed. Empty if it does.
    const std::string& observer_refusal();

    /// The death of the worker is reported as the attempt's failure. `meanwhile` is called once the
    /// job has been handed over; if it throws, the attempt is ended.
    runtime::AttemptReport attempt(const runtime::AttemptJob& job,
                                   const std::function<void()>& meanwhile);

    /// Any request about a plugin, and the parts of its reply. `doing` is for a fault: "loading".
    runtime::Message ask(const runtime::Message& request, const Path& library,
                         std::string_view doing);

    /// Cancels the calls under way and every later one, as the `Cancellation` does.
    void stop() { stopped_.cancel(); }

    bool is_stopped() const;

    /// One of these descriptors is readable once the pool is stopped.
    std::array<int, 2> stop_signals() const;

    /// Returns at that time, or as soon as the pool is stopped.
    void await_stop(std::chrono::steady_clock::time_point until) const;

    /// Starts a worker without waiting for it, so that it is ready when it is first needed.
    void warm_up();

    /// Tells the idle workers to end, without waiting. The pool waits for them when it ends.
    void dismiss_idle();

private:
    /// The worker's reply, or how it died.
    struct Exchange {
        std::optional<runtime::Message> reply;
        runtime::Death death;
        pid_t worker = 0;
    };

    using SharedInspection = std::shared_ptr<const registry::Inspection>;

    Exchange exchange(const runtime::Message& request, const std::function<void()>& meanwhile = {});
    Fault death_fault(const runtime::Death& death, const Path& library,
                      std::string_view doing) const;
    std::vector<SharedInspection> inspect_afresh(const registry::Route& route,
                                                 std::vector<std::string> requests);
    SharedInspection intern(const std::string& text);

    Path worker_program_;
    const Cancellation* cancellation_;
    Cancellation stopped_;
    cache::UserMemory memory_;

    std::mutex idle_mutex_;
    std::vector<std::unique_ptr<runtime::WorkerProcess>> idle_;
    std::vector<std::unique_ptr<runtime::WorkerProcess>> dismissed_;

    std::mutex inspections_mutex_;
    std::unordered_map<Digest, SharedInspection> by_request_;
    std::unordered_map<Digest, SharedInspection> by_answer_;
    std::unordered_map<const registry::Route*, int> deaths_;

    std::once_flag observer_tried_;
    std::string observer_refusal_;
};

}  // namespace tenon::parallel
