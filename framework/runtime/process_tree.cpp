#include "tenon/runtime/process_tree.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <set>
#include <sstream>
#include <system_error>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon::runtime {
namespace {

struct ProcessEntry {
    pid_t id = 0;
    char state = 0;
    pid_t parent = 0;
    pid_t group = 0;
    pid_t session = 0;
};

std::vector<ProcessEntry> list_processes() {
    std::vector<ProcessEntry> processes;
    for (const DirectoryEntry& entry : list_directory("/proc")) {
        if (std::isdigit(static_cast<unsigned char>(entry.name.front())) == 0) {
            continue;
        }

        // A process may end at any moment, so a failure to read it is no fault.
        const Descriptor file(
            ::open(("/proc/" + entry.name + "/stat").c_str(), O_RDONLY | O_CLOEXEC));
        std::array<char, 256> line{};
        const bool was_read = ::read(file.get(), line.data(), line.size() - 1) > 0;

        // The fields follow the command's name, which may itself hold a parenthesis.
        const char* name_end = was_read ? std::strrchr(line.data(), ')') : nullptr;
        if (name_end != nullptr) {
            ProcessEntry process{.id = std::stoi(entry.name)};
            std::istringstream(name_end + 1) >> process.state >> process.parent >> process.group >>
                process.session;
            processes.push_back(process);
        }
    }
    return processes;
}

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& text : strings) {
        pointers.push_back(const_cast<char*>(text.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

struct ChildSetup {
    const Launch& launch;
    Lifetime lifetime;
    char* const* argv;
    char* const* environment;
    volatile int error = 0;  ///< Written by the child, which the compiler cannot know.
};

/// Runs in the child, which shares the parent's memory until `execve`: system calls only.
[[noreturn]] void become_program(ChildSetup& setup) {
    if (setup.lifetime == Lifetime::step) {
        ::setpgid(0, 0);
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    } else {
        ::setsid();
    }

    int number = 0;
    for (const int descriptor : setup.launch.descriptors) {
        if (descriptor == number) {
            ::fcntl(number, F_SETFD, 0);
        } else {
            ::dup2(descriptor, number);
        }
        ++number;
    }

    // A worker unblocks its own signals, once no handler of the host program can run in it.
    if (setup.lifetime == Lifetime::step) {
        sigset_t none;
        ::sigemptyset(&none);
        ::sigprocmask(SIG_SETMASK, &none, nullptr);
    }

    ::execve(setup.launch.program.c_str(), setup.argv, setup.environment);
    setup.error = errno;
    ::_exit(127);
}

std::string start_hint(int error) {
    switch (error) {
        case ENOEXEC:
            return "a script needs a first line such as #!/bin/sh";
        case ENOENT:
            return "if it is a script, check that its first line names an interpreter that exists "
                   "and does not end in a Windows line break";
        case EACCES:
            return "make it executable with `chmod +x`, or name its interpreter first";
        case E2BIG:
            return "one argument or variable may have 128 KiB; pass more in a file";
        default:
            return {};
    }
}

}  // namespace

Pipe::Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw_system_error("create", "a pipe");
    }
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
}

std::vector<std::string> own_environment() {
    std::vector<std::string> environment;
    for (char** variable = environ; *variable != nullptr; ++variable) {
        environment.emplace_back(*variable);
    }
    return environment;
}

pid_t spawn(const Launch& launch, Lifetime lifetime) {
    const std::vector<char*> argv = c_strings(launch.argv);
    const std::vector<char*> environment = c_strings(launch.environment);
    ChildSetup setup{launch, lifetime, argv.data(), environment.data()};

    sigset_t all;
    sigset_t before;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before);

    // As `posix_spawn` does, which cannot ask for a signal on the parent's death.
    const pid_t child = ::vfork();  // NOLINT(bugprone-unsafe-functions)
    if (child == 0) {
        become_program(setup);
    }
    const int error = child < 0 ? errno : setup.error;
    ::pthread_sigmask(SIG_SETMASK, &before, nullptr);

    if (error != 0) {
        if (child > 0) {
            ::waitpid(child, nullptr, 0);
        }
        throw Error("PROGRAM_NOT_STARTED",
                    fmt::format("cannot start {}: {}", launch.argv.front(),
                                std::generic_category().message(error)),
                    start_hint(error));
    }
    return child;
}

void signal_descendants(int signal) {
    const std::vector<ProcessEntry> processes = list_processes();
    std::set<pid_t> family = {::getpid()};

    for (std::size_t known = 0; known != family.size();) {
        known = family.size();
        for (const ProcessEntry& process : processes) {
            if (family.contains(process.parent) && family.insert(process.id).second) {
                ::kill(process.id, signal);
            }
        }
    }
}

void end_descendants() {
    while (true) {
        // The usual case costs this one call: the step has left nothing behind.
        const pid_t reaped = ::waitpid(-1, nullptr, WNOHANG | __WALL);
        if (reaped < 0) {
            return;
        }
        if (reaped > 0) {
            continue;
        }

        // The children of those killed now become this process's, and go in the next round.
        signal_descendants(SIGKILL);
        const auto is_killable_child = [](const ProcessEntry& process) {
            return process.parent == ::getpid() && ::kill(process.id, SIGKILL) == 0;
        };
        if (std::ranges::none_of(list_processes(), is_killable_child)) {
            return;
        }
        ::waitpid(-1, nullptr, __WALL);
    }
}

void end_session(pid_t session) {
    std::set<pid_t> killed;
    for (bool found = true; found;) {
        found = false;
        for (const ProcessEntry& process : list_processes()) {
            if (process.session == session && killed.insert(process.id).second) {
                ::kill(process.id, SIGKILL);
                found = true;
            }
        }
    }
}

std::string describe_wait_status(int wait_status) {
    if (!WIFSIGNALED(wait_status)) {
        return fmt::format("exited with status {}", WEXITSTATUS(wait_status));
    }
    const int signal = WTERMSIG(wait_status);
    const char* name = ::sigabbrev_np(signal);
    return fmt::format("was killed by signal {}{}", signal,
                       name != nullptr ? fmt::format(" (SIG{})", name) : "");
}

}  // namespace tenon::runtime
