#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon {

/// The command with an X server of its own, through `xvfb-run` (Debian's xvfb and xauth).
Command with_virtual_display(Command command);

}  // namespace tenon
