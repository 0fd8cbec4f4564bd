#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tenon/sdk/abi.h"
#include "tenon/sdk/protocol.hpp"

// The C++ side of a plugin. An adaptor is a few functions, which report a fault by throwing
// `Error`; a fault's `pointer` places it in the user's document.
//
//     tenon::Adaptor adaptor() {
//         return {.declaration = {.route = "mine/1", .provider = "mine"},
//                 .schema = std::string(tenon::embedded::schema_json),
//                 .plan = plan,
//                 .check = check,
//                 .retained_inputs = tenon::digest_retained_inputs};
//     }
//
//     TENON_PLUGIN("mine", "1.0", adaptor())

namespace tenon {

/// One route. `plan` and `check` are required; the hooks are listed in the order of their calls.
struct Adaptor {
    RouteDeclaration declaration;

    /// JSON Schema 2020-12 of the route's fields, with `properties.version.const`. It may refer to
    /// "#/$defs/file" and "#/$defs/files", which are added for it. `"x-tenon": "code"` marks a
    /// field that takes no expression. A route without a schema is never cached.
    std::string schema;

    /// Pure: no files, clock or environment. Also called before the run, with stand-ins for text,
    /// numbers and lists that other nodes have yet to give, so the names and kinds of outputs
    /// must not depend on those.
    std::function<Plan(const PlanRequest&)> plan;

    /// Reads the user's files: finds what they pull in, and refuses what cannot work.
    std::function<FoundSources(const SourcesRequest&)> sources;

    /// Edits the private copies before the commands run.
    std::function<void(const StepRequest&)> prepare;

    /// Does the work in the worker, after any commands.
    std::function<void(const StepRequest&)> execute;

    /// Finds the cause in the logs when a command has failed or an output is missing.
    std::function<Diagnosis(const CheckRequest&)> diagnose;

    /// Judges the outputs and logs. `tenon verify` calls it again.
    std::function<Verdict(const CheckRequest&)> check;

    /// Vouches, from the run's own copies, for every source. A run then verifies without them.
    std::function<RetainedInputs(const CheckRequest&)> retained_inputs;
};

/// `retained_inputs` for an adaptor whose application reads nothing but its staged inputs.
RetainedInputs digest_retained_inputs(const CheckRequest& request);

/// Throws INVALID_VALUE about the parameter at a JSON pointer.
[[noreturn]] void refuse_parameter(std::string pointer, std::string message, std::string hint = {});

namespace plugin_detail {

struct Plugin {
    std::string name;
    std::string version;
    std::vector<Adaptor> adaptors;
};

/// Defined by TENON_PLUGIN.
Plugin make_plugin();

tenon_hook find_hook(const char* route, const char* name);
void release(tenon_bytes reply);

}  // namespace plugin_detail
}  // namespace tenon

/// Exports a plugin with one or more adaptors. Use it once, outside any namespace.
#define TENON_PLUGIN(name, version, ...)                                                         \
    tenon::plugin_detail::Plugin tenon::plugin_detail::make_plugin() {                           \
        return {name, version, {__VA_ARGS__}};                                                   \
    }                                                                                            \
    const tenon_plugin tenon_plugin_entry = {TENON_ABI_VERSION, tenon::plugin_detail::find_hook, \
                                             tenon::plugin_detail::release};
