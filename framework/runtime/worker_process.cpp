#include "tenon/runtime/worker_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/runtime/last_hook.hpp"
#include "tenon/runtime/messages.hpp"
#include "tenon/runtime/process_tree.hpp"
#include "tenon/runtime/supervisor.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime {
namespace {

constexpr std::size_t longest_last_words = 400;

/// A step has its grace period, and then the worker must record the attempt.
constexpr std::chrono::milliseconds cancelling_limit = grace_period + std::chrono::seconds(3);

/// The end of what a worker, or a plugin in it, wrote to standard error.
std::string read_last_words(const Descriptor& file) {
    const off_t size = ::lseek(file.get(), 0, SEEK_END);
    const off_t start = std::max<off_t>(0, size - static_cast<off_t>(longest_last_words));

    std::array<char, longest_last_words> bytes{};
    const ssize_t count = ::pread(file.get(), bytes.data(), bytes.size(), start);
    const std::string_view words(bytes.data(), count > 0 ? static_cast<std::size_t>(count) : 0);
    return valid_utf8(trimmed(words));
}

}  // namespace

WorkerProcess::WorkerProcess(const Path& program)
    : private_directory_(resolved_path(boost::filesystem::temp_directory_path()) /
                         ("tenon-" + random_digits(16))),
      last_words_(::memfd_create("tenon-worker", MFD_CLOEXEC)) {
    std::array<int, 2> ends{};
    const Descriptor null(::open("/dev/null", O_RDWR | O_CLOEXEC));
    if (!last_words_ || !null ||
        ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw_system_error("start", program.string());
    }
    channel_.emplace(Descriptor(ends[0]));
    const Descriptor far_end(ends[1]);

    id_ = spawn({.program = program,
                 .argv = {program.string(), private_directory_.string()},
                 .environment = own_environment(),
                 .descriptors = {null.get(), null.get(), last_words_.get(), ends[1]}},
                Lifetime::worker);
}

WorkerProcess::~WorkerProcess() {
    try {
        if (!buried_) {
            bury();
        }
    } catch (const Error&) {
        // Only a temporary directory is left behind.
        return;
    }
}

std::optional<Message> WorkerProcess::await_reply(std::span<const int> stop_signals) {
    return becomes_readable(stop_signals) ? channel_->receive() : std::nullopt;
}

bool WorkerProcess::becomes_readable(std::span<const int> stop_signals) {
    std::vector<pollfd> watched = {{channel_->descriptor(), POLLIN, 0}};
    for (const int descriptor : stop_signals) {
        watched.push_back({descriptor, POLLIN, 0});
    }

    TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), -1));
    if (watched.front().revents != 0) {
        return true;
    }

    cancelled_ = true;
    ::shutdown(channel_->descriptor(), SHUT_WR);
    const auto limit = static_cast<int>(cancelling_limit.count());
    return TEMP_FAILURE_RETRY(::poll(watched.data(), 1, limit)) > 0;
}

void WorkerProcess::dismiss() {
    channel_.reset();
}

Death WorkerProcess::bury() {
    dismiss();
    buried_ = true;

    // It stays unreaped for now, so that its id cannot become another session's.
    siginfo_t ending{};
    TEMP_FAILURE_RETRY(::waitid(P_PID, static_cast<id_t>(id_), &ending, WEXITED | WNOWAIT));
    const bool was_orderly = ending.si_code == CLD_EXITED &&
                             (ending.si_status == 0 || ending.si_status == 128 + SIGTERM);
    if (!was_orderly) {
        end_session(id_);
    }

    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(id_, &status, 0));
    remove_tree(private_directory_);

    Death death{.overran = WIFEXITED(status) && WEXITSTATUS(status) == hook_overran_exit_code,
                .cause = describe_wait_status(status)};

    std::string words = read_last_words(last_words_);
    death.hook = take_last_hook(words);
    if (!words.empty()) {
        death.cause += ", saying: " + words;
    }
    return death;
}

}  // namespace tenon::runtime
