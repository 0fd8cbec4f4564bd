#pragma once

#include "tenon/sdk/protocol.hpp"

namespace tenon {

/// The same command, with an X server of its own, through `xvfb-run` (Debian's xvfb and xauth).
Command with_virtual_display(Command command);

/// The same command, with its program's folder first on PATH. An application that embeds Python
/// takes the library of the first Python there, which may otherwise be that of pyenv or conda.
Command with_own_python(Command command);

}  // namespace tenon
