#pragma once

#include <sys/types.h>

#include "tenon/runtime/process_tree.hpp"

namespace tenon::runtime {

/// Has the kernel kill a process group when this process dies. It serves where neither the worker
/// nor the coordinator is left to end a step, because both were killed at once.
class GroupTether {
public:
    GroupTether();

    /// In place of the group that was tied before.
    void tie(pid_t group) const;

private:
    Pipe pipe_;
};

}  // namespace tenon::runtime
