#pragma once

#include <sys/types.h>

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "tenon/sdk/file.hpp"

// Runs a piece of a test in a process of its own, to race it, kill it or make its calls fail.

namespace tenon::test {

using Action = std::function<void()>;

class Child {
public:
    explicit Child(const Action& action);

    pid_t id() const { return id_; }

    /// "<code> <message>" of what the action threw, or empty.
    std::string wait();

private:
    Descriptor report_;
    pid_t id_ = 0;
};

/// The numbers of the system calls that the action makes. It is killed on entering the call at
/// index `killed_at`, which is then the last and has no effect.
std::vector<long> system_calls_of(const Action& action,
                                  std::size_t killed_at = std::numeric_limits<std::size_t>::max());

/// In a child: from now on, that system call fails with the error.
void make_fail(long system_call, int error);

/// In a child: from now on, no file can grow beyond that size.
void limit_file_size(std::size_t bytes);

}  // namespace tenon::test
