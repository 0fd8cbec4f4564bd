#include "tenon/runtime/group_tether.hpp"

#include <fcntl.h>

#include <csignal>

// When one end of a pipe is closed, the kernel signals the owner of the other. Both are armed,
// since a dying process closes them in either order.

namespace tenon::runtime {

GroupTether::GroupTether() {
    for (const Descriptor* end : {&pipe_.reading, &pipe_.writing}) {
        ::fcntl(end->get(), F_SETSIG, SIGKILL);
        ::fcntl(end->get(), F_SETFL, O_ASYNC);
    }
}

void GroupTether::tie(pid_t group) const {
    for (const Descriptor* end : {&pipe_.reading, &pipe_.writing}) {
        ::fcntl(end->get(), F_SETOWN, -group);
    }
}

}  // namespace tenon::runtime
