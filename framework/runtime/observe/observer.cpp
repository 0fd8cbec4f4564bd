#include "tenon/runtime/observe/observer.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include <fmt/format.h>

#include "tenon/runtime/observe/other_process.hpp"

namespace tenon::runtime {
namespace {

Use use_of_open(std::uint64_t flags) {
    if ((flags & O_PATH) != 0 || (flags & O_DIRECTORY) != 0) {
        return Use::probe;
    }
    if ((flags & O_TRUNC) != 0) {
        return Use::replace;
    }
    if ((flags & O_ACCMODE) == O_WRONLY) {
        return Use::append;
    }
    return (flags & O_CREAT) != 0 ? Use::read_or_create : Use::read;
}

/// Whether `rt_sigaction` is installing a handler that lets its signal interrupt calls.
bool interrupts_calls(pid_t thread, std::uint64_t action_address) {
    struct {
        std::uint64_t handler;
        std::uint64_t flags;
    } action{};

    read_memory(thread, action_address, &action, sizeof action);
    const bool is_function = action.handler > 1;  // 0 is SIG_DFL, and 1 SIG_IGN.
    return is_function && (action.flags & SA_RESTART) == 0;
}

/// Some systems allow the filter but no look into another process, which makes it useless.
void require_readable_children() {
    static const char marker = 1;

    const pid_t child = ::fork();
    if (child == 0) {
        ::pause();
        ::_exit(0);
    }

    char copy = 0;
    const iovec local{&copy, 1};
    const iovec remote{const_cast<char*>(&marker), 1};
    const bool readable = child > 0 && ::process_vm_readv(child, &local, 1, &remote, 1, 0) == 1;
    if (child > 0) {
        ::kill(child, SIGKILL);
        ::waitpid(child, nullptr, 0);
    }
    if (!readable) {
        throw Error("OBSERVATION_REFUSED", "this system lets no process read another's memory");
    }
}

}  // namespace

Observer::Observer() {
    require_readable_children();
}

void Observer::report_to(ReadRecorder* recorder) {
    recorder_ = recorder;
    directory_changed_ = false;
    shield_ = {};
}

void Observer::call(const std::function<void()>& function) {
    thread_.start(function);

    std::array<pollfd, 2> watched = {{{descriptor(), POLLIN, 0}, {thread_.done(), POLLIN, 0}}};
    while (watched[1].revents == 0) {
        if (::poll(watched.data(), watched.size(), -1) > 0 && watched[0].revents != 0) {
            serve();
        }
    }
    thread_.finish();
}

void Observer::serve() {
    // This fails if a signal or a kill has ended the call since the poll.
    seccomp_notif notification{};
    if (::ioctl(descriptor(), SECCOMP_IOCTL_NOTIF_RECV, &notification) != 0) {
        return;
    }

    if (recorder_ != nullptr) {
        try {
            record(notification);
        } catch (const std::exception& error) {
            recorder_->doubt(
                fmt::format("not all of its reads could be observed: {}", error.what()));
        }
    }

    seccomp_notif_resp response{};
    response.id = notification.id;
    response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    ::ioctl(descriptor(), SECCOMP_IOCTL_NOTIF_SEND, &response);
}

void Observer::record(const seccomp_notif& notification) {
    const SystemCall& call = *find_system_call(notification.data.arch, notification.data.nr);
    const auto thread = static_cast<pid_t>(notification.pid);
    const auto& arguments = notification.data.args;

    Use use = call.first.use;
    std::uint64_t flags = call.flags >= 0 ? arguments[call.flags] : 0;
    shield_.set_may_block(thread, false);

    if (use == Use::handle_signal) {
        if (interrupts_calls(thread, arguments[1])) {
            SignalShield::cover(thread);
        }
        return;
    }
    if (use == Use::open_how) {
        read_memory(thread, arguments[call.flags], &flags, sizeof flags);
    }
    if (use == Use::open || use == Use::open_how) {
        use = use_of_open(flags);
    } else if (use == Use::probe && (flags & AT_SYMLINK_NOFOLLOW) != 0) {
        use = Use::probe_link;
    }

    record_path(notification, call.first, use);
    if (call.second.use != Use::none) {
        record_path(notification, call.second, call.second.use);
    }
    directory_changed_ = directory_changed_ || use == Use::change_directory;
}

void Observer::record_path(const seccomp_notif& notification, const PathArgument& argument,
                           Use use) {
    if (const std::optional<std::string> path = absolute_path(notification, argument)) {
        const bool is_pipe = recorder_->note(use, *path) == FileType::other;
        const bool opens = use == Use::read || use == Use::read_or_create || use == Use::append ||
                           use == Use::replace;
        shield_.set_may_block(static_cast<pid_t>(notification.pid), is_pipe && opens);
    }
}

std::optional<std::string> Observer::absolute_path(const seccomp_notif& notification,
                                                   const PathArgument& argument) const {
    const auto thread = static_cast<pid_t>(notification.pid);
    const auto& arguments = notification.data.args;

    std::optional<std::string> path =
        argument.path >= 0 ? read_path(thread, arguments[argument.path]) : std::string();
    if (!path) {
        return std::nullopt;
    }
    if (path->starts_with('/')) {
        return without_process_link(thread, std::move(*path));
    }

    const int directory =
        argument.directory >= 0 ? static_cast<int>(arguments[argument.directory]) : AT_FDCWD;
    const std::optional<std::string> base = directory == AT_FDCWD && !directory_changed_
                                                ? recorder_->work()
                                                : directory_path(thread, directory);
    if (!base) {
        return std::nullopt;
    }
    return *base + '/' + *path;
}

}  // namespace tenon::runtime
