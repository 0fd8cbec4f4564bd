#include "child.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "tenon/sdk/fault.hpp"

namespace tenon::test {
namespace {

void require_call(bool succeeded, std::string_view action) {
    if (!succeeded) {
        throw_system_error(action, "a child process");
    }
}

[[noreturn]] void run_and_report(const Action& action, int report) {
    try {
        action();
    } catch (const std::exception&) {
        const Fault fault = current_faults().front();
        const std::string text = fault.code + ' ' + fault.message;
        ::_exit(::write(report, text.data(), text.size()) < 0 ? 2 : 1);
    }
    ::_exit(0);
}

bool stops(pid_t child) {
    int status = 0;
    ::waitpid(child, &status, 0);
    return WIFSTOPPED(status);
}

}  // namespace

Child::Child(const Action& action) {
    std::array<int, 2> ends{};
    require_call(::pipe(ends.data()) == 0, "connect");
    report_ = Descriptor(ends[0]);
    const Descriptor write_end(ends[1]);

    id_ = ::fork();
    require_call(id_ >= 0, "start");
    if (id_ == 0) {
        run_and_report(action, write_end.get());
    }
}

std::string Child::wait() {
    int status = 0;
    ::waitpid(id_, &status, 0);
    if (status == 0) {
        return {};
    }

    std::string report(4096, '\0');
    const ssize_t size = ::read(report_.get(), report.data(), report.size());
    return size > 0 ? report.substr(0, static_cast<std::size_t>(size)) : "the child died";
}

std::vector<long> system_calls_of(const Action& action, std::size_t killed_at) {
    const Child child([&] {
        require_call(::ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0, "trace");
        std::raise(SIGSTOP);
        action();
    });
    if (!stops(child.id())) {
        throw Error("TEST_ERROR", "this system does not let a process trace its child");
    }
    ::ptrace(PTRACE_SETOPTIONS, child.id(), nullptr, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);

    std::vector<long> calls;
    while (calls.size() <= killed_at) {
        ::ptrace(PTRACE_SYSCALL, child.id(), nullptr, nullptr);
        if (!stops(child.id())) {
            return calls;
        }

        __ptrace_syscall_info call{};
        ::ptrace(PTRACE_GET_SYSCALL_INFO, child.id(), sizeof call, &call);
        if (call.op == PTRACE_SYSCALL_INFO_ENTRY) {
            calls.push_back(static_cast<long>(call.entry.nr));
        }
    }

    ::kill(child.id(), SIGKILL);
    ::waitpid(child.id(), nullptr, 0);
    return calls;
}

void make_fail(long system_call, int error) {
    std::array<sock_filter, 4> filter = {{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<unsigned>(system_call), 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | static_cast<unsigned>(error)),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    }};
    const sock_fprog program{.len = filter.size(), .filter = filter.data()};

    require_call(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "restrict");
    require_call(::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0, "restrict");
}

void limit_file_size(std::size_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit limit{.rlim_cur = bytes, .rlim_max = bytes};
    require_call(::setrlimit(RLIMIT_FSIZE, &limit) == 0, "limit");
}

}  // namespace tenon::test
