#include "plugin_step.hpp"

#include <algorithm>

#include "tenon/cache/programs.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/process.hpp"
#include "tenon/workflow/element.hpp"

namespace tenon::fuzz {
namespace {

// They lie in the step's directory here, so that one snapshot holds everything.
constexpr const char* stdout_name = "_stdout.log";
constexpr const char* stderr_name = "_stderr.log";

[[noreturn]] void refuse_fields(std::string message) {
    throw Error("INVALID_VALUE", std::move(message));
}

void write_files(const Path& folder, const Files& files) {
    for (const auto& [name, bytes] : files) {
        if (!is_inner_path(name)) {
            refuse_fields("a file must lie in its folder");
        }
        make_directories((folder / name).parent_path());
        write_new_file(folder / name, bytes);
    }
}

void fill_folder(const Path& folder, const Files& files) {
    remove_tree(folder);
    make_directory(folder);
    write_files(folder, files);
}

}  // namespace

Plugin::Plugin(const std::string& name)
    : library(test::build_directory() / "lib/tenon/plugins" / (name + ".so")) {
    for (const registry::RouteDescription& route : library.describe().routes) {
        routes.try_emplace(route.route, route, registry::PluginFile());
    }
}

PluginStep::PluginStep(const Plugin& plugin, std::string_view fields)
    : plugin_(plugin),
      user_folder_(plugin.scratch.path("project")),
      work_(plugin.scratch.path("work")),
      parameters_(workflow::Document("flow.yaml", std::string(fields)).root().to_json()) {
    if (!parameters_.is_object()) {
        refuse_fields("the fields are a map");
    }

    json::object& map = parameters_.get_object();
    route_ = &plugin.routes.rbegin()->second;
    for (const auto& [name, route] : plugin.routes) {
        route_ = map["version"] == name.c_str() ? &route : route_;
    }
    map["version"] = route_->name();
    map.erase("axes");
    map.erase("inputs");

    const registry::Conformance conformance = route_->schema()->conform(parameters_);
    if (!conformance.violations.empty()) {
        refuse_fields(conformance.violations.front().message);
    }
    take_file_fields(conformance.marked);
    plan_ = plugin.library.plan(route_->name(), {.parameters = parameters_.get_object()});
}

void PluginStep::take_file_fields(const std::vector<registry::MarkedField>& marked) {
    const auto take = [&](const json::value& name) {
        if (!name.is_string() || !is_inner_path(name.get_string())) {
            refuse_fields("here a file is given by its staged name");
        }
        if (std::ranges::count(input_names_, std::string_view(name.get_string())) == 0) {
            input_names_.emplace_back(name.get_string());
        }
    };

    for (const registry::MarkedField& field : marked) {
        json::value& value = parameters_.at_pointer(field.pointer);
        if (field.mark == registry::FieldMark::file) {
            take(value);
        } else if (field.mark == registry::FieldMark::files) {
            for (json::key_value_pair& file : value.as_object()) {
                file.value() = file.key();
                take(file.value());
            }
        }
    }
}

bool PluginStep::has_hook(const char* hook) const {
    return route_->has_hook(hook);
}

std::vector<InputFile> PluginStep::inputs_in(const Path& folder) const {
    std::vector<InputFile> inputs;
    inputs.reserve(input_names_.size());
    for (const std::string& name : input_names_) {
        inputs.push_back({.name = name, .location = folder / name, .source = name});
    }
    return inputs;
}

void PluginStep::prepare(const Files& given) {
    fill_folder(user_folder_, given);
    const registry::Inspection inspection = plugin_.library.inspect(
        route_->name(), {parameters_.get_object(), inputs_in(user_folder_)});
    if (!inspection.faults.empty()) {
        throw Error(inspection.faults);
    }

    Files staged = plan_.files;
    for (const auto& [name, bytes] : given) {
        const auto holds_it = [&name](const std::string& input) { return is_within(name, input); };
        if (std::ranges::any_of(input_names_, holds_it)) {
            staged.emplace(name, bytes);
        }
    }
    for (const FoundSource& source : inspection.found.sources) {
        if (!is_within(source.location.lexically_normal().string(), user_folder_.string())) {
            refuse_fields("here nothing is staged from outside the project");
        }
        staged.emplace(source.name, read_file(source.location));
        input_names_.push_back(source.name);
    }

    restore(staged);
    call_step_hook("prepare");
}

void PluginStep::run_commands() const {
    const test::Scratch home;
    test::Invocation call{.directory = work_, .env = plan_.env};
    call.env.insert({{"HOME", home.directory().string()},
                     {"TMPDIR", home.directory().string()},
                     {"LC_ALL", "C.UTF-8"},
                     {"OMP_NUM_THREADS", "1"}});

    const std::optional<ApplicationDeclaration>& declared = route_->description().application;
    const std::optional<Path> application =
        declared ? cache::find_application(*route_, {}) : std::nullopt;
    if (declared && !application) {
        throw Error(cache::missing_application(*route_, {}));
    }

    for (const Command& command : plan_.commands) {
        call.argv = command.argv;
        for (const std::size_t index : command.program_arguments) {
            if (declared && call.argv[index] == declared->name) {
                call.argv[index] = application->string();
            }
        }

        const test::Finished finished = test::run_program(call);
        File::append(work_ / command.output.value_or(stdout_name)).write(finished.out);
        File::append(work_ / stderr_name).write(finished.err);
        if (finished.status != 0) {
            return;
        }
    }
}

void PluginStep::execute() const {
    call_step_hook("execute");
}

void PluginStep::call_step_hook(const char* hook) const {
    if (has_hook(hook)) {
        const StepRequest request{parameters_.get_object(), work_, inputs_in(work_)};
        plugin_.library.call<json::value>(route_->name(), hook, request);
    }
}

void PluginStep::judge() const {
    CheckRequest request{.parameters = parameters_.get_object(),
                         .inputs = inputs_in(work_),
                         .stdout_log = work_ / stdout_name,
                         .stderr_log = work_ / stderr_name,
                         .recorded_directory = work_.string()};
    for (const DeclaredOutput& output : plan_.outputs) {
        // A snapshot has no empty directories.
        if (output.kind == ContentKind::directory) {
            make_directories(work_ / output.path);
        }
        if (is_present(work_ / output.path)) {
            request.outputs.push_back({output.name, output.path, work_ / output.path});
        }
    }

    if (has_hook("diagnose")) {
        plugin_.library.call<Diagnosis>(route_->name(), "diagnose", request);
    }
    if (request.outputs.size() != plan_.outputs.size()) {
        throw Error("OUTPUT_MISSING", "an output is missing");
    }

    const auto verdict = plugin_.library.call<Verdict>(route_->name(), "check", request);
    for (const Check& check : verdict.checks) {
        if (!check.passed) {
            throw Error("CHECK_FAILED", check.message);
        }
    }
}

Files PluginStep::snapshot() const {
    return files_below(work_);
}

void PluginStep::restore(const Files& files) const {
    fill_folder(work_, files);
    for (const char* log : {stdout_name, stderr_name}) {
        File::append(work_ / log);
    }
}

bool PluginStep::is_log(const std::string& name) {
    return name == stdout_name || name == stderr_name;
}

bool PluginStep::is_output(const std::string& name) const {
    return std::ranges::any_of(
        plan_.outputs, [&](const DeclaredOutput& output) { return is_within(name, output.path); });
}

}  // namespace tenon::fuzz
