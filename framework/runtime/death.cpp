#include "tenon/runtime/death.hpp"

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/runtime/attempt.hpp"
#include "tenon/runtime/secrets.hpp"
#include "tenon/runtime/watchdog.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon::runtime {
namespace {

/// ", in its hook 'check'", if that is known.
std::string in_hook(const std::string& hook) {
    return hook.empty() ? hook : fmt::format(", in its hook '{}'", hook);
}

}  // namespace

Fault fault_of_death(const Death& death, const Path& library, std::string_view doing) {
    if (death.overran) {
        const std::chrono::duration<double> limit = planning_limit();
        return {.code = plugin_timeout,
                .message = fmt::format("the plugin {} gave no answer within {} s while {}{}",
                                       library.string(), number_text(limit.count()), doing,
                                       in_hook(death.hook)),
                .hint = "TENON_PLUGIN_DEADLINE sets that time, in seconds",
                .path = library.string()};
    }

    return {.code = plugin_crashed,
            .message = fmt::format("the plugin {} crashed while {}{}: its worker {}",
                                   library.string(), doing, in_hook(death.hook), death.cause),
            .path = library.string()};
}

AttemptReport report_of_death(const Death& death, const AttemptJob& job, pid_t worker) {
    remove_tree(step_directory(job, worker));
    remove_tree(job.case_directory / evidence::node_file::outputs);

    if (death.overran && job.timeout_ms) {
        Fault fault = timeout_fault(job);
        fault.path = job.address.library.string();
        fault.message +=
            fmt::format(": the plugin {} was still at work{}", fault.path, in_hook(death.hook));
        return {.status = evidence::Status::timed_out, .faults = {std::move(fault)}};
    }

    Fault fault = fault_of_death(death, job.address.library, "running the step");
    fault.message = Secrets(job.secrets).masked(fault.message);
    return {.status = evidence::Status::failed, .faults = {std::move(fault)}};
}

}  // namespace tenon::runtime
