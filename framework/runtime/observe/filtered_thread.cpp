#include "tenon/runtime/observe/filtered_thread.hpp"

#include <linux/seccomp.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "tenon/runtime/observe/system_calls.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon::runtime {
namespace {

// From Linux 6.6, which is newer than Debian 12's headers: wake the other side on this CPU.
constexpr unsigned long set_listener_flags = SECCOMP_IOW(4, __u64);
constexpr unsigned long wake_on_same_cpu = 1;

[[noreturn]] void refuse_observation(const std::string& cause) {
    throw Error("OBSERVATION_REFUSED", cause);
}

int try_filter(const sock_fprog& program) {
    // SPEC_ALLOW: older kernels would otherwise slow every step with a processor mitigation.
    constexpr unsigned flags = SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;

    // From Linux 5.19 a signal cannot interrupt a call that is being answered.
    long listener = ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                              flags | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, &program);
    if (listener < 0 && errno == EINVAL) {
        listener = ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
    }
    return static_cast<int>(listener);
}

/// Puts the calling thread under the filter, and returns the listener.
Descriptor install_filter() {
    std::vector<sock_filter> filter = observing_filter();
    if (filter.empty()) {
        refuse_observation("Tenon observes reads on x86-64 only");
    }
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};

    // Without privileges, a filter needs the promise that setuid programs will gain none.
    int listener = try_filter(program);
    if (listener < 0 && errno == EACCES && ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0) {
        listener = try_filter(program);
    }
    if (listener < 0) {
        refuse_observation(errno == EBUSY ? "another program is observing this one"
                                          : "seccomp: " + std::generic_category().message(errno));
    }
    return Descriptor(listener);
}

/// Before Linux 5.5 a listener could not let a call go on.
bool can_continue_calls(int listener) {
    seccomp_notif_resp no_such_call{};
    no_such_call.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    return ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &no_such_call) != 0 && errno == ENOENT;
}

void await_event(const Descriptor& event) {
    eventfd_t count = 0;
    TEMP_FAILURE_RETRY(::eventfd_read(event.get(), &count));
}

}  // namespace

FilteredThread::FilteredThread()
    : done_(::eventfd(0, EFD_CLOEXEC)), started_(::eventfd(0, EFD_CLOEXEC)) {
    if (!done_ || !started_) {
        throw_system_error("create", "an event");
    }
    thread_ = std::thread([this] { serve(); });

    try {
        const std::function<void()> install = [this] { listener_ = install_filter(); };
        start(install);
        finish();
        if (!can_continue_calls(listener())) {
            refuse_observation("the kernel is older than Linux 5.5");
        }
    } catch (const Error&) {
        stop();
        throw;
    }
    ::ioctl(listener(), set_listener_flags, wake_on_same_cpu);
}

FilteredThread::~FilteredThread() {
    stop();
}

void FilteredThread::start(const std::function<void()>& function) {
    function_ = &function;
    ::eventfd_write(started_.get(), 1);
}

void FilteredThread::finish() {
    await_event(done_);
    if (function_ == nullptr && failure_) {
        std::rethrow_exception(std::exchange(failure_, nullptr));
    }
}

void FilteredThread::serve() {
    while (true) {
        await_event(started_);
        const std::function<void()>* function = function_;
        if (function == nullptr) {
            return;
        }

        try {
            (*function)();
        } catch (...) {
            failure_ = std::current_exception();
        }
        function_ = nullptr;
        ::eventfd_write(done_.get(), 1);
    }
}

void FilteredThread::stop() {
    // Without a listener, an observed call that the ending thread makes fails instead of waiting.
    listener_ = Descriptor();
    ::eventfd_write(started_.get(), 1);
    thread_.join();
}

}  // namespace tenon::runtime
