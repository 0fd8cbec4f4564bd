#pragma once

#include <string>

#include "tenon/sdk/protocol.hpp"

namespace tenon::paraview {

/// The first of each kind that `tolerate` does not excuse, or empty.
struct LoggedFaults {
    std::string error;      ///< Or a warning that means one.
    std::string exception;  ///< In Python: the driver's own, or that of a programmable filter.
};

/// ParaView logs these, carries on with empty or partial data, and exits with 0.
LoggedFaults read_logged_faults(const CheckRequest& request);

}  // namespace tenon::paraview
