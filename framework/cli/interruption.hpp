#pragma once

#include "tenon/host/request.hpp"

namespace tenon::cli {

/// While it lives, SIGINT, SIGTERM and SIGHUP cancel the operation instead of ending the program. A
/// second one, a moment later, ends the program at once; the workers then end their steps. There is
/// at most one at a time.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    const host::Cancellation* cancellation() const { return &cancellation_; }

    /// 128 + the signal, if one has arrived.
    static std::optional<int> exit_code();

private:
    host::Cancellation cancellation_;
};

}  // namespace tenon::cli
