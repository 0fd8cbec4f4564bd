#include "tenon/runtime/worker.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

#include "tenon/runtime/application_version.hpp"
#include "tenon/runtime/attempt.hpp"
#include "tenon/runtime/channel.hpp"
#include "tenon/runtime/last_hook.hpp"

namespace tenon::runtime {
namespace {

/// Steps inherit nothing from whoever started Tenon: no descriptor, and no ignored signal.
void become_worker() {
    ::close_range(worker_channel_descriptor + 1, ~0U, 0);
    ::fcntl(worker_channel_descriptor, F_SETFD, FD_CLOEXEC);
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);

    for (int signal = 1; signal < SIGRTMIN; ++signal) {
        std::signal(signal, SIG_DFL);
    }
    name_hook_on_death();

    // These are read from descriptors. A write past a limit is to fail with its cause instead.
    sigset_t blocked;
    ::sigemptyset(&blocked);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGCHLD, SIGPIPE, SIGXFSZ}) {
        ::sigaddset(&blocked, signal);
    }
    ::sigprocmask(SIG_SETMASK, &blocked, nullptr);
}

Message inspect_steps(Workshop& workshop, const Message& message) {
    const auto address = parse_record<RouteAddress>(message.at(1));
    const registry::LoadedPlugin& plugin = workshop.plugin(address);

    Message answer = {reply::done};
    for (std::size_t i = 2; i < message.size(); ++i) {
        const Watchdog::Deadline deadline(workshop.watchdog(), planning_limit());
        answer.push_back(
            message_text(plugin.inspect(address.route, parse_record<SourcesRequest>(message[i]))));
    }
    return answer;
}

Message recheck_cases(Workshop& workshop, const Message& message) {
    const auto address = parse_record<RouteAddress>(message.at(1));
    const registry::LoadedPlugin& plugin = workshop.plugin(address);
    const bool has_hook = plugin.has_hook(address.route, "retainedInputs");

    Message answer = {reply::done};
    for (std::size_t i = 2; i < message.size(); i += 2) {
        const auto evidence = parse_record<CheckRequest>(message[i]);
        const std::chrono::milliseconds allowance(std::stoll(message.at(i + 1)));
        const Watchdog::Deadline deadline(workshop.watchdog(), planning_limit() + allowance);

        Recheck found{.verdict = plugin.call<Verdict>(address.route, "check", evidence)};
        if (has_hook) {
            found.retained = plugin.call<RetainedInputs>(address.route, "retainedInputs", evidence);
        }
        answer.push_back(message_text(found));
    }
    return answer;
}

std::string call_one_hook(Workshop& workshop, const Message& message) {
    const auto address = parse_record<RouteAddress>(message.at(1));
    const registry::LoadedPlugin& plugin = workshop.plugin(address);

    const Watchdog::Deadline deadline(workshop.watchdog(), planning_limit());
    return plugin.call_text(address.route, message.at(2).c_str(), message.at(3));
}

Message answer_request(Workshop& workshop, const Message& message) {
    const std::string& kind = message.at(0);
    if (kind == request::attempt) {
        const auto job = parse_record<AttemptJob>(message.at(1));
        return {reply::done, message_text(perform_attempt(workshop, job))};
    }
    if (kind == request::inspect) {
        return inspect_steps(workshop, message);
    }
    if (kind == request::recheck) {
        return recheck_cases(workshop, message);
    }
    if (kind == request::call) {
        return {reply::done, call_one_hook(workshop, message)};
    }
    if (kind == request::measure) {
        return {reply::done, measure_version(workshop, parse_record<VersionQuery>(message.at(1)))};
    }
    if (kind == request::can_observe) {
        workshop.observer();
        return {reply::done, workshop.observer_refusal()};
    }

    const registry::LoadedPlugin& plugin = workshop.plugin(Path(message.at(1)));
    const Watchdog::Deadline deadline(workshop.watchdog(), planning_limit());
    return {reply::done, message_text(plugin.describe())};
}

}  // namespace

void serve_as_worker(const Path& private_directory) {
    become_worker();
    Channel channel{Descriptor(worker_channel_descriptor)};
    Workshop workshop(channel.descriptor(), private_directory);

    // OpenSSL takes a moment to start, and the coordinator is still reading the document.
    Digest::of({});

    while (const std::optional<Message> message = channel.receive()) {
        Message answer;
        try {
            answer = answer_request(workshop, *message);
        } catch (...) {
            answer = {reply::refused, message_text(Refusal{current_faults()})};
        }
        channel.send(answer);
    }

    // No exit handler runs: a plugin's could hang or crash.
    workshop.watchdog().end_worker(0);
}

}  // namespace tenon::runtime
