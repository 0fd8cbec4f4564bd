#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>

// Looking into a step's process while it waits in a system call. Each function throws if this
// process may not look.

namespace tenon::runtime {

/// Copies up to the first address that is not mapped.
std::size_t read_memory(pid_t thread, std::uint64_t address, void* buffer, std::size_t size);

/// Nothing if the call itself will fail on it.
std::optional<std::string> read_path(pid_t thread, std::uint64_t address);

/// Where a descriptor, or AT_FDCWD, leads.
std::optional<std::string> directory_path(pid_t thread, int descriptor);

/// The ordinary path for one that goes through the thread's own root, working directory or
/// descriptor, as /dev/fd/5/data does. Any other path is returned as it is.
std::string without_process_link(pid_t thread, std::string path);

}  // namespace tenon::runtime
