#pragma once

#include <string>

// A worker that dies in a plugin's hook ends its standard error with that hook's name.

namespace tenon::runtime {

/// Has `write_last_hook` called when this process crashes, or when a plugin calls `exit`.
void name_hook_on_death();

/// Writes nothing if no hook is running. A signal handler may call it.
void write_last_hook();

/// Takes the name out of what a dead worker wrote. Empty if there is none.
std::string take_last_hook(std::string& last_words);

}  // namespace tenon::runtime
