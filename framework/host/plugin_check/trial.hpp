#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/host/plugin_check.hpp"
#include "tenon/parallel/worker_pool.hpp"

namespace tenon::host::conformance {

/// A case of the example that has passed its checks.
struct TriedCase {
    std::string id;
    CheckRequest evidence;
    std::map<std::string, Digest> sources;  ///< As recorded before the attempt.
};

/// One route with its example, in a folder of its own.
class Trial {
public:
    /// The arguments must outlive it. The folder is made when it is first needed.
    Trial(const Host& host, const registry::Route& route, Path folder,
          const PluginCheckOptions& options);

    const Host& host() const { return host_; }

    const registry::Route& route() const { return route_; }

    const Path& folder() const { return folder_; }

    /// The fields of the example's steps of this route, but for those that wait on another node. It
    /// needs no application.
    std::vector<json::object> planned_parameters();

    /// Throws unless it succeeds, with at least one case of this route.
    void run_example();

    /// Once the example has succeeded.
    const std::optional<Path>& run() const { return run_; }

    const std::vector<TriedCase>& cases() const { return cases_; }

    /// The reply's text. Throws what the hook refuses, and the faults of a plugin that breaks down.
    std::string call(const char* hook, const std::string& request);

    /// Later calls meet the plugin freshly loaded, in another process.
    void replace_worker() { workers_.dismiss_idle(); }

    /// Throws PLUGIN_NONCONFORMING.
    [[noreturn]] void fail(std::string_view cause, std::string hint) const;

private:
    RunRequest example_request();
    void read_cases(const Path& run);

    const Host& host_;
    const registry::Route& route_;
    const Path folder_;
    const PluginCheckOptions& options_;
    parallel::WorkerPool workers_;

    bool is_example_written_ = false;
    std::optional<Path> run_;
    std::vector<TriedCase> cases_;
};

}  // namespace tenon::host::conformance
