#pragma once

#include "tenon/sdk/path.hpp"

namespace tenon::runtime {

/// The whole life of a worker process: answers the coordinator's requests, one at a time, until
/// the channel closes.
[[noreturn]] void serve_as_worker(const Path& private_directory);

}  // namespace tenon::runtime
