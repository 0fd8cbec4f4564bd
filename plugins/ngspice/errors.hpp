#pragma once

#include <string>

#include "tenon/sdk/protocol.hpp"

namespace tenon::ngspice {

/// The first error in the logs, in ngspice's words, that holds no text of the route's field
/// `tolerate`. Empty if there is none. `has_failed` says that ngspice is known to have failed, so
/// that messages count which a good run may print too.
std::string first_error(const CheckRequest& request, bool has_failed);

}  // namespace tenon::ngspice
