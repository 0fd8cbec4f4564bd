#include "tenon/support/process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "tenon/sdk/fault.hpp"

namespace tenon::test {
namespace {

[[noreturn]] void become(const Invocation& invocation, int out, int err) {
    ::setpgid(0, 0);
    ::dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    ::dup2(out, STDOUT_FILENO);
    ::dup2(err, STDERR_FILENO);
    for (const int signal : {SIGINT, SIGHUP, SIGTERM}) {
        std::signal(signal, SIG_DFL);
    }
    for (const auto& [name, value] : invocation.env) {
        ::setenv(name.c_str(), value.c_str(), 1);
    }

    std::vector<char*> argv;
    argv.reserve(invocation.argv.size() + 1);
    for (const std::string& argument : invocation.argv) {
        argv.push_back(const_cast<char*>(argument.c_str()));
    }
    argv.push_back(nullptr);

    if (::chdir(invocation.directory.c_str()) == 0) {
        ::execvp(argv[0], argv.data());
    }
    std::perror(argv[0]);
    ::_exit(127);
}

std::string captured(const Descriptor& stream) {
    return read_file("/proc/self/fd/" + std::to_string(stream.get()));
}

}  // namespace

Process::Process(const Invocation& invocation)
    : out_(::memfd_create("out", MFD_CLOEXEC)),
      err_(::memfd_create("err", MFD_CLOEXEC)),
      id_(::fork()) {
    if (id_ < 0) {
        throw_system_error("start", invocation.argv.at(0));
    }
    if (id_ == 0) {
        become(invocation, out_.get(), err_.get());
    }
}

Process::~Process() {
    if (id_ > 0) {
        ::kill(id_, SIGKILL);
        ::waitpid(id_, nullptr, 0);
    }
}

Finished Process::wait() {
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(id_, &status, 0));
    id_ = 0;
    return {.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
            .out = captured(out_),
            .err = captured(err_)};
}

Finished run_program(const Invocation& invocation) {
    return Process(invocation).wait();
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

}  // namespace tenon::test
