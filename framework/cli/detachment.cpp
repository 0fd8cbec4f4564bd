#include "tenon/cli/detachment.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include <fmt/format.h>

#include "tenon/cli/command.hpp"
#include "tenon/cli/run_reply.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/evidence/live_files.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/shell_word.hpp"

namespace tenon::cli {

struct DetachedReply {
    Path run;
    evidence::RunStatus status = evidence::RunStatus::running;
    bool up_to_date = false;
    evidence::Counts counts;
    int pid = 0;
    Path log;
};
BOOST_DESCRIBE_STRUCT(DetachedReply, (), (run, status, up_to_date, counts, pid, log))

namespace {

/// The child's end of the pipe on which it says that the run has begun.
constexpr int begun_descriptor = 3;

void show_detached(const Console& console, const DetachedReply& reply) {
    const std::string run = shown_path(reply.run);
    console.line("running: " + run);
    console.note(printable(fmt::format("progress: {}\nto stop it: tenon cancel {}",
                                       shown_path(reply.log), shell_word(run))));
}

/// Whoever reads the program's streams waits until every copy of them is closed.
void leave_caller(const Console& console, const Path& run) {
    const Path log = evidence::detached_log_of(run);
    make_directories(log.parent_path());
    const File progress = File::append(log);
    const Descriptor null(::open("/dev/null", O_RDONLY | O_CLOEXEC));

    ::prctl(PR_SET_PDEATHSIG, 0);
    ::setsid();
    console.present(DetachedReply{.run = run, .pid = ::getpid(), .log = log}, show_detached);

    ::dup2(null.get(), STDIN_FILENO);
    ::dup2(progress.descriptor(), STDOUT_FILENO);
    ::dup2(progress.descriptor(), STDERR_FILENO);

    TEMP_FAILURE_RETRY(::write(begun_descriptor, "", 1));
    ::close(begun_descriptor);
}

/// A console decides on colour and on a live bar when it is made, by what standard error then is.
Console console_for_a_log(bool wants_json) {
    const Descriptor original(::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0));
    const Descriptor null(::open("/dev/null", O_WRONLY | O_CLOEXEC));

    ::dup2(null.get(), STDERR_FILENO);
    const Console console(wants_json);
    ::dup2(original.get(), STDERR_FILENO);
    return console;
}

int await_beginning(pid_t child, const Descriptor& pipe) {
    char begun = 0;
    if (TEMP_FAILURE_RETRY(::read(pipe.get(), &begun, 1)) == 1) {
        return exit_done;
    }

    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(child, &status, 0));
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

int detach_run(const Console& console,
               const std::function<host::RunReport(const host::Controls&)>& operation) {
    std::array<int, 2> ends{};
    const pid_t child = ::pipe2(ends.data(), O_CLOEXEC) == 0 ? ::fork() : -1;
    if (child < 0) {
        throw_system_error("start", "a detached run");
    }
    if (child > 0) {
        ::close(ends[1]);
        return await_beginning(child, Descriptor(ends[0]));
    }

    // Until the run has begun, it ends with the command that the user sees.
    ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    ::dup3(ends[1], begun_descriptor, O_CLOEXEC);
    ::close_range(begun_descriptor + 1, ~0U, 0);

    const Console plain = console_for_a_log(console.wants_json());
    return watch_run(plain, [&](host::Controls controls) {
        controls.listener.run_started = [&, tell = controls.listener.run_started](
                                            const Path& run, const parallel::Progress& progress) {
            leave_caller(plain, run);
            tell(run, progress);
        };
        return operation(controls);
    });
}

}  // namespace tenon::cli
