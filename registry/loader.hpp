#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tenon/registry/route_caller.hpp"
#include "tenon/sdk/abi.h"
#include "tenon/sdk/record.hpp"

namespace tenon::registry {

/// A plugin loaded into this process, for good. Only workers and tests make one: a plugin may
/// crash or hang whoever calls it.
class LoadedPlugin {
public:
    /// Throws PLUGIN_LOAD_FAILED, with the path and the cause.
    explicit LoadedPlugin(const Path& library);

    /// Of the bytes that were loaded.
    const Digest& sha256() const { return sha256_; }

    PluginDescription describe() const;

    bool has_hook(const std::string& route, const char* hook) const;

    /// Throws the faults that the hook gives, or PLUGIN_REPLY_INVALID if its reply is malformed.
    template <class Reply, class Request>
    Reply call(const std::string& route, const char* hook, const Request& request) const {
        const std::string reply = call_text(route, hook, message_text(request));
        try {
            return parse_record<Reply>(reply);
        } catch (const Error& error) {
            refuse_reply(hook, error.what());
        }
    }

    /// Calls "plan", and refuses a plan that names a place outside the step's directory.
    Plan plan(const std::string& route, const PlanRequest& request) const;

    /// Calls "plan" and "sources". It reports faults in the result.
    Inspection inspect(const std::string& route, const SourcesRequest& request) const;

    /// The reply as the hook gave it. Throws as `call` does.
    std::string call_text(const std::string& route, const char* hook,
                          std::string_view request) const;

private:
    PluginDeclaration declare() const;
    std::vector<Fault> faults_in_reply(const char* hook, std::string_view reply) const;
    RouteDescription describe_route(const RouteDeclaration& declaration) const;
    FoundSources find_sources(const std::string& route, const SourcesRequest& request) const;
    [[noreturn]] void refuse_reply(std::string_view hook, std::string_view cause) const;

    Path library_;
    Digest sha256_;
    const tenon_plugin* entry_ = nullptr;
};

/// The name of the hook that this process is in, or null. A signal handler may call it.
const char* running_hook();

}  // namespace tenon::registry
