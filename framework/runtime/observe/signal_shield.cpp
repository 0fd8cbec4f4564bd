#include "tenon/runtime/observe/signal_shield.hpp"

#include <linux/audit.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>

#include <csignal>

#include <fmt/format.h>

#include "tenon/runtime/observe/system_calls.hpp"
#include "tenon/sdk/directory.hpp"

namespace tenon::runtime {
namespace {

/// Threads and forks keep the handlers, and so are traced too. A vfork only ever executes.
constexpr long trace_options = PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK | PTRACE_O_TRACEEXEC;

void restart_if_interrupted([[maybe_unused]] pid_t thread) {
#ifdef __x86_64__
    // The kernel's own results, which it turns into EINTR or a restart once the handler is chosen.
    constexpr long long restart_if_handler_allows = -512;
    constexpr long long restart_always = -513;

    user_regs_struct registers{};
    if (::ptrace(PTRACE_GETREGS, thread, nullptr, &registers) == 0 &&
        static_cast<long long>(registers.rax) == restart_if_handler_allows &&
        find_system_call(AUDIT_ARCH_X86_64, static_cast<long>(registers.orig_rax)) != nullptr) {
        registers.rax = static_cast<unsigned long long>(restart_always);
        ::ptrace(PTRACE_SETREGS, thread, nullptr, &registers);
    }
#endif
}

}  // namespace

void SignalShield::cover(pid_t thread) {
    // This fails for one that is traced already, by this worker or by a debugger.
    if (::ptrace(PTRACE_SEIZE, thread, nullptr, trace_options) != 0) {
        return;
    }
    for (const DirectoryEntry& entry : list_directory(fmt::format("/proc/{}/task", thread))) {
        ::ptrace(PTRACE_SEIZE, std::stoi(entry.name), nullptr, trace_options);
    }
}

void SignalShield::set_may_block(pid_t thread, bool may_block) {
    if (may_block) {
        blocking_.insert(thread);
    } else {
        blocking_.erase(thread);
    }
}

void SignalShield::resume(pid_t thread, int wait_status) const {
    const long signal = WSTOPSIG(wait_status);
    const int event = wait_status >> 16;

    if (event == 0) {
        if (!blocking_.contains(thread)) {
            restart_if_interrupted(thread);
        }
        ::ptrace(PTRACE_CONT, thread, nullptr, signal);
    } else if (event == PTRACE_EVENT_EXEC) {
        ::ptrace(PTRACE_DETACH, thread, nullptr, nullptr);
    } else if (event == PTRACE_EVENT_STOP && signal != SIGTRAP) {
        // It was told to stop, and stays stopped until it is told to go on.
        ::ptrace(PTRACE_LISTEN, thread, nullptr, nullptr);
    } else {
        ::ptrace(PTRACE_CONT, thread, nullptr, nullptr);
    }
}

}  // namespace tenon::runtime
