#pragma once

#include <optional>

#include "tenon/cache/step_key.hpp"
#include "tenon/host/host.hpp"
#include "tenon/parallel/worker_pool.hpp"

namespace tenon::host {

/// Finds a route's application, hashes it and asks for its version. Nothing if the route has none,
/// or it is missing.
std::optional<cache::Application> measure_application(const Host& host,
                                                      const registry::Route& route,
                                                      cache::DigestMemo& memo,
                                                      parallel::WorkerPool& workers);

}  // namespace tenon::host
