#include "tenon/parallel/cancellation.hpp"

#include <sys/eventfd.h>

#include "tenon/sdk/fault.hpp"

namespace tenon::parallel {

Cancellation::Cancellation() : event_(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
    if (!event_) {
        throw_system_error("create", "an event");
    }
}

void Cancellation::cancel() noexcept {
    cancelled_ = true;
    ::eventfd_write(event_.get(), 1);
}

}  // namespace tenon::parallel
