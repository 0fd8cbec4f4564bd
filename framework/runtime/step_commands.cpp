#include "tenon/runtime/step_commands.hpp"

#include <fcntl.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/cache/programs.hpp"
#include "tenon/runtime/staging.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime {
namespace {

constexpr const char* gpus_variable = "CUDA_VISIBLE_DEVICES";

/// The numbers count among the devices that Tenon itself was given: the others are not its to use.
std::string device_list(const std::vector<int>& gpus) {
    const std::optional<std::string> given = cache::environment_value(gpus_variable);
    if (!given) {
        return fmt::to_string(fmt::join(gpus, ","));
    }

    const std::vector<std::string_view> devices = split(*given, ',');
    std::vector<std::string_view> chosen;
    chosen.reserve(gpus.size());
    for (const int gpu : gpus) {
        chosen.push_back(devices[static_cast<std::size_t>(gpu) % devices.size()]);
    }
    return fmt::to_string(fmt::join(chosen, ","));
}

}  // namespace

Environment step_environment(Workshop& workshop, const AttemptJob& job, const Plan& plan) {
    Environment environment = workshop.clean_environment();
    environment["OMP_NUM_THREADS"] = fmt::to_string(job.cpus);

    for (const auto& [name, value] : job.variables) {
        environment[name] = value;
    }
    for (const auto* names : {&job.passed_variables, &job.secrets}) {
        for (const std::string& name : *names) {
            if (std::optional<std::string> value = cache::environment_value(name)) {
                environment[name] = std::move(*value);
            }
        }
    }
    if (!job.gpus.empty()) {
        environment[gpus_variable] = device_list(job.gpus);
    }
    for (const auto& [name, value] : plan.env) {
        environment[name] = value;
    }
    return environment;
}

Launch resolve_command(const AttemptJob& job, const Command& command,
                       const Environment& environment) {
    // A word that the coordinator did not find elsewhere is a file in the step's directory.
    Launch launch{.program = command.argv.front(),
                  .argv = command.argv,
                  .environment = environment_list(environment)};

    for (const std::size_t index : command.program_arguments) {
        const std::string& word = command.argv[index];
        const auto found = job.programs.find(word);
        if (found == job.programs.end()) {
            continue;
        }
        if (index == 0) {
            launch.program = found->second;
        }

        // A program from PATH keeps its plain name, which it prints in its messages.
        const bool from_path = word.find('/') == std::string::npos && word != job.application;
        if (index != 0 || !from_path) {
            launch.argv[index] = found->second.string();
        }
    }
    return launch;
}

Redirections::Redirections(const Path& work, const Command& command) {
    if (command.input) {
        input = File::open_if_present(work / *command.input);
        if (!input) {
            throw Error("MISSING_FILE",
                        fmt::format("there is no {} to read as standard input", *command.input),
                        "stage it with `files`");
        }
        ::fcntl(input->descriptor(), F_SETFL, 0);
    }
    if (command.output) {
        const Path place = prepare_place(work, *command.output);
        remove_tree(place);
        output = File::create(place, Access::writable);
    }
}

}  // namespace tenon::runtime
