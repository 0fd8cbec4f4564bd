#include "tenon/registry/loader.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <set>

#include <boost/dll/shared_library.hpp>
#include <fmt/format.h>

namespace tenon::registry {
namespace {

constexpr const char* entry_symbol = "tenon_plugin_entry";

constexpr std::array route_hooks = {"schema",  "plan",     "sources", "prepare",
                                    "execute", "diagnose", "check",   "retainedInputs"};

std::atomic<const char*> hook_under_way = nullptr;

/// Marks a hook as running while it lives.
class HookUnderWay {
public:
    explicit HookUnderWay(const char* hook) { hook_under_way = hook; }

    HookUnderWay(const HookUnderWay&) = delete;
    HookUnderWay& operator=(const HookUnderWay&) = delete;

    ~HookUnderWay() { hook_under_way = nullptr; }
};

Fault load_fault(const Path& library, std::string_view cause) {
    return {.code = "PLUGIN_LOAD_FAILED",
            .message = fmt::format("cannot load the plugin {}: {}", library.string(), cause),
            .path = library.string()};
}

/// Boost wraps the loader's own message in several of its own.
std::string loader_message(std::string_view what) {
    constexpr std::string_view separator = ": ";
    const std::size_t start = what.find(separator, what.find("(dlerror"));
    const std::size_t end = what.rfind("): ");
    if (start == std::string_view::npos || end == std::string_view::npos) {
        return std::string(what);
    }
    return std::string(what.substr(0, end).substr(start + separator.size()));
}

const tenon_plugin& load_entry(const Path& library) {
    namespace dll = boost::dll;

    // Never unloaded: a plugin's threads and exit handlers may outlive any call.
    static auto& loaded = *new std::vector<dll::shared_library>();
    try {
        loaded.emplace_back(library, dll::load_mode::rtld_now | dll::load_mode::rtld_local);
    } catch (const std::exception& error) {
        throw Error(load_fault(library, loader_message(error.what())));
    }
    if (!loaded.back().has(entry_symbol)) {
        throw Error(load_fault(library, fmt::format("it has no symbol {}", entry_symbol)));
    }
    return loaded.back().get<const tenon_plugin>(entry_symbol);
}

/// A provider names a node and its directory, and an output names a file in a run.
bool is_plain_name(std::string_view name) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
    };
    return !name.empty() && name.front() != '.' && std::ranges::all_of(name, is_plain);
}

/// Empty if the plan is sound.
std::string find_flaw(const Plan& plan) {
    std::vector<std::string_view> paths;
    paths.reserve(plan.files.size() + plan.outputs.size());
    for (const auto& [name, text] : plan.files) {
        paths.push_back(name);
    }

    std::set<std::string_view> output_names;
    for (const DeclaredOutput& output : plan.outputs) {
        if (!is_plain_name(output.name) || !output_names.insert(output.name).second) {
            return fmt::format("the output name '{}' is not plain, or occurs twice", output.name);
        }
        paths.push_back(output.path);
    }

    for (const Command& command : plan.commands) {
        const auto is_beyond = [&](std::size_t index) { return index >= command.argv.size(); };
        if (command.argv.empty() || std::ranges::any_of(command.program_arguments, is_beyond)) {
            return "a command names no program";
        }
        for (const auto* stream : {&command.input, &command.output}) {
            if (*stream) {
                paths.push_back(**stream);
            }
        }
    }

    const auto outside = std::ranges::find_if_not(paths, is_inner_path);
    if (outside != paths.end()) {
        return fmt::format("'{}' is not a path inside the step's directory", *outside);
    }
    return {};
}

}  // namespace

LoadedPlugin::LoadedPlugin(const Path& library) : library_(library) {
    File file = File::open(library);
    sha256_ = Content::of_file(file).sha256;
    entry_ = &load_entry(library);

    // A rebuild between hashing and loading would record one plugin and run another.
    if (status_of(library).identity != file.opened_status().identity) {
        throw Error(load_fault(library, "it changed while it was being loaded"));
    }
    if (entry_->abi_version != TENON_ABI_VERSION) {
        throw Error(load_fault(library, fmt::format("it is built for ABI version {}, not {}",
                                                    entry_->abi_version, TENON_ABI_VERSION)));
    }
    if (entry_->find_hook == nullptr || !has_hook("", "declare")) {
        throw Error(load_fault(library, "it has no hook 'declare'"));
    }
}

PluginDeclaration LoadedPlugin::declare() const {
    try {
        return call<PluginDeclaration>("", "declare", json::object());
    } catch (const Error& error) {
        if (error.fault().path == library_.string()) {
            throw;
        }
        throw Error(load_fault(library_, error.what()));
    }
}

PluginDescription LoadedPlugin::describe() const {
    const PluginDeclaration declaration = declare();
    if (declaration.routes.empty()) {
        refuse_reply("declare", "it declares no route");
    }

    PluginDescription plugin{sha256_, declaration.name, declaration.version, {}};
    for (const RouteDeclaration& route : declaration.routes) {
        if (route.route.empty() || route.route == workflow_version ||
            !is_plain_name(route.provider)) {
            refuse_reply("declare", "each route needs a name of its own and a plain provider");
        }
        plugin.routes.push_back(describe_route(route));
    }
    return plugin;
}

RouteDescription LoadedPlugin::describe_route(const RouteDeclaration& declaration) const {
    RouteDescription route;
    static_cast<RouteDeclaration&>(route) = declaration;
    for (const char* hook : route_hooks) {
        if (has_hook(route.route, hook)) {
            route.hooks.emplace_back(hook);
        }
    }

    const auto refuse = [&](std::string code, std::string_view cause) {
        route.schema.reset();
        route.fault = {.code = std::move(code),
                       .message = fmt::format("the route {} of {} cannot be used: {}", route.route,
                                              library_.string(), cause),
                       .path = library_.string()};
    };

    if (!has_hook(route.route, "plan") || !has_hook(route.route, "check")) {
        refuse("PLUGIN_LOAD_FAILED", "it needs the hooks 'plan' and 'check'");
    } else if (has_hook(route.route, "schema")) {
        try {
            route.schema = call_text(route.route, "schema", "{}");
            compile_route_schema(route.route, *route.schema);
        } catch (const Error& error) {
            refuse("INVALID_SCHEMA", fmt::format("its schema binding failed: {}", error.what()));
        }
    }
    return route;
}

bool LoadedPlugin::has_hook(const std::string& route, const char* hook) const {
    return entry_->find_hook(route.c_str(), hook) != nullptr;
}

Plan LoadedPlugin::plan(const std::string& route, const PlanRequest& request) const {
    auto result = call<Plan>(route, "plan", request);
    if (const std::string flaw = find_flaw(result); !flaw.empty()) {
        refuse_reply("plan", flaw);
    }
    return result;
}

Inspection LoadedPlugin::inspect(const std::string& route, const SourcesRequest& request) const {
    try {
        Plan planned = plan(route, {.parameters = request.parameters});

        Inspection inspection{.outputs = std::move(planned.outputs),
                              .has_values = planned.has_values,
                              .possible_programs = std::move(planned.programs)};
        for (const Command& command : planned.commands) {
            for (const std::size_t index : command.program_arguments) {
                auto& programs =
                    index == 0 ? inspection.required_programs : inspection.possible_programs;
                programs.push_back(command.argv[index]);
            }
        }
        if (const auto path = planned.env.find("PATH"); path != planned.env.end()) {
            inspection.search_path = path->second;
        }
        if (has_hook(route, "sources")) {
            inspection.found = find_sources(route, request);
        }
        return inspection;
    } catch (const Error& error) {
        return {.faults = error.faults()};
    }
}

FoundSources LoadedPlugin::find_sources(const std::string& route,
                                        const SourcesRequest& request) const {
    auto found = call<FoundSources>(route, "sources", request);
    for (const FoundSource& source : found.sources) {
        if (!is_inner_path(source.name) || !source.location.is_absolute()) {
            refuse_reply("sources", fmt::format("'{}' needs a name inside the step's directory "
                                                "and an absolute location",
                                                source.name));
        }
    }
    return found;
}

std::string LoadedPlugin::call_text(const std::string& route, const char* hook,
                                    std::string_view request) const {
    const tenon_hook function = entry_->find_hook(route.c_str(), hook);
    if (function == nullptr) {
        refuse_reply(hook, "there is no such hook");
    }

    const HookUnderWay under_way(hook);
    tenon_bytes reply{};
    int status = TENON_OK;
    try {
        status = function(route.c_str(), {request.data(), request.size()}, &reply);
    } catch (...) {
        refuse_reply(hook, "it let an exception escape: " + current_faults().front().message);
    }
    if (reply.data == nullptr) {
        refuse_reply(hook, "it set no reply");
    }

    std::string text(reply.data, reply.size);
    if (entry_->release != nullptr) {
        entry_->release(reply);
    }

    if (status == TENON_OK) {
        return text;
    }
    if (status != TENON_FAULT) {
        refuse_reply(hook, fmt::format("its status is {}, not TENON_OK or TENON_FAULT", status));
    }
    throw Error(faults_in_reply(hook, text));
}

std::vector<Fault> LoadedPlugin::faults_in_reply(const char* hook, std::string_view reply) const {
    std::vector<Fault> faults;
    try {
        faults = parse_record<Refusal>(reply).faults;
    } catch (const Error& error) {
        refuse_reply(hook, error.what());
    }

    const auto is_bare = [](const Fault& fault) {
        return fault.code.empty() || fault.message.empty();
    };
    if (faults.empty() || std::ranges::any_of(faults, is_bare)) {
        refuse_reply(hook, "a refusal needs faults, each with a code and a message");
    }

    // This is the plugin's own mistake, and no user could tell whose.
    for (Fault& fault : faults) {
        if (fault.code == "INTERNAL_ERROR") {
            fault.message = fmt::format("the hook '{}' of {} failed: {}", hook, library_.string(),
                                        fault.message);
            fault.path = library_.string();
        }
    }
    return faults;
}

void LoadedPlugin::refuse_reply(std::string_view hook, std::string_view cause) const {
    throw Error(Fault{.code = "PLUGIN_REPLY_INVALID",
                      .message = fmt::format("the hook '{}' of {} gave a bad reply: {}", hook,
                                             library_.string(), cause),
                      .path = library_.string()});
}

const char* running_hook() {
    return hook_under_way;
}

}  // namespace tenon::registry
