#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "seeds.hpp"
#include "tenon/registry/loader.hpp"
#include "tenon/support/scratch.hpp"

namespace tenon::fuzz {

/// A bundled plugin in this process, with a folder for its steps.
struct Plugin {
    explicit Plugin(const std::string& name);

    const registry::LoadedPlugin library;
    std::map<std::string, registry::Route> routes;
    const test::Scratch scratch;
};

/// Calls a plugin's hooks through the C ABI, as a worker would. Each call throws their faults.
/// The steps of a plugin share its folder, so only one may be under way.
class PluginStep {
public:
    /// `fields` is a standalone document without expressions. `version` may be left out.
    PluginStep(const Plugin& plugin, std::string_view fields);

    /// The files that the fields name, and after `prepare` those that they pull in.
    const std::vector<std::string>& input_names() const { return input_names_; }

    const Plan& plan() const { return plan_; }

    bool has_hook(const char* hook) const;

    /// Finds the sources among the user's files, stages them and prepares the directory.
    void prepare(const Files& given);

    /// Runs the real application, until a command fails. Throws APPLICATION_MISSING.
    void run_commands() const;

    void execute() const;

    /// Diagnoses, and checks if all outputs are there. A check that fails is CHECK_FAILED.
    void judge() const;

    /// What the step's directory holds, and the two logs.
    Files snapshot() const;

    /// Makes the step's directory and the logs hold just that.
    void restore(const Files& files) const;

    static bool is_log(const std::string& name);

    /// Whether a file of the step's directory is an output, or lies in one.
    bool is_output(const std::string& name) const;

private:
    void take_file_fields(const std::vector<registry::MarkedField>& marked);
    void call_step_hook(const char* hook) const;
    std::vector<InputFile> inputs_in(const Path& folder) const;

    const Plugin& plugin_;
    const registry::Route* route_ = nullptr;
    const Path user_folder_;
    const Path work_;
    json::value parameters_;
    std::vector<std::string> input_names_;
    Plan plan_;
};

}  // namespace tenon::fuzz
