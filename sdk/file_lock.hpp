#pragma once

#include "tenon/sdk/file.hpp"

// Locks are `flock(2)`: they exclude other threads too, survive the closing of other descriptors
// of the file, and end with the process. A lock lasts as long as its `File`. A file system without
// locks gives IO_ERROR with that cause.

namespace tenon {

enum class LockKind { shared, exclusive };

/// False if someone else holds it.
bool try_lock(const File& file, LockKind kind);

/// Waits as long as it takes.
void lock(const File& file, LockKind kind);

}  // namespace tenon
