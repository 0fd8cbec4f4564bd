#include "tenon/cli/run_arguments.hpp"

#include <charconv>

#include <fmt/format.h>

#include "tenon/cli/amount_option.hpp"
#include "tenon/cli/detachment.hpp"
#include "tenon/cli/host_arguments.hpp"
#include "tenon/cli/run_reply.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/workflow/model/quantity.hpp"

namespace tenon::cli {
namespace {

std::uint64_t resource_amount(const std::string& name, const std::string& text) {
    std::uint64_t amount = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
    if (error == std::errc() && end == text.data() + text.size()) {
        return amount;
    }
    if (name != "memory") {
        throw Error("BAD_USAGE",
                    fmt::format("--resource {} takes a whole number, not '{}'", name, text));
    }
    return *amount_option("--resource memory", text, workflow::read_memory);
}

}  // namespace

void AllowanceArguments::declare(Arguments& arguments) {
    arguments.add_count("-j,--jobs", jobs_, "CPUs to use at once. Default: all that are allowed");
    arguments.add("--resource", resources_,
                  "NAME=N: how much there is of memory, gpus or a named resource");
    arguments.add("--work-dir", work_dir_,
                  "Another place for steps to run in, such as a faster disk");
}

host::Allowance AllowanceArguments::allowance() const {
    host::Allowance allowance{.work_dir = work_dir_};
    if (jobs_ > 0) {
        allowance.jobs = jobs_;
    }

    for (const std::string& resource : resources_) {
        const auto [name, amount] = split_assignment("--resource", resource);
        if (name == "cpus") {
            throw Error("BAD_USAGE", "--resource does not set the CPUs", "use --jobs");
        }
        allowance.resources[name] = resource_amount(name, amount);
    }
    return allowance;
}

void LaunchArguments::declare(Arguments& arguments) {
    arguments.add_flag("--detach", detach, "Return once the run has begun, and let it go on");
    arguments.add_count("--slurm-jobs", slurm_jobs,
                        "The most tasks to have in Slurm's queue at once. Default: 500");
}

host::Allowance LaunchArguments::added_to(host::Allowance allowance) const {
    if (slurm_jobs > 0) {
        allowance.slurm_jobs = slurm_jobs;
    }
    return allowance;
}

int LaunchArguments::launch(
    const Console& console,
    const std::function<host::RunReport(const host::Controls&)>& operation) const {
    return detach ? detach_run(console, operation) : watch_run(console, operation);
}

void RunArguments::declare(Arguments& arguments) {
    arguments.add("DOC", document_, "A workflow or a standalone document, in YAML or JSON");
    arguments.add("-o,--output", output_root_,
                  "The output root. Default: 'outputs' beside the document");
    arguments.add("--set", settings_, "NAME=VALUE: sets an input");
    arguments.add("--inputs", inputs_file_, "A YAML or JSON file of inputs");
    arguments.add("--only", only_, "Only this node or case, and what it depends on");
    arguments.add_flag("--fail-fast", fail_fast_, "Cancel all other cases at the first failure");
    arguments.add_choice("--cache", cache_, {"off", "read", "readwrite"}, "How to use the cache");
    arguments.add("--cache-dir", cache_dir_, "The cache. Default: 'cache' in the output root");
    arguments.add_choice("--executor", executor_, {"local", "slurm"},
                         "slurm: for the nodes that name no executor. local: for all");
    allowance_.declare(arguments);
    launch_.declare(arguments);
}

host::RunRequest RunArguments::request() const {
    std::optional<workflow::Executor> executor;
    if (!executor_.empty()) {
        executor = from_json<workflow::Executor>(json::value(executor_));
    }

    return {.document = document_,
            .output_root = output_root_,
            .settings = settings_,
            .inputs_file = inputs_file_,
            .only = only_,
            .fail_fast = fail_fast_,
            .cache = from_json<evidence::CacheMode>(json::value(cache_)),
            .cache_dir = cache_dir_,
            .allowance = launch_.added_to(allowance_.allowance()),
            .executor = executor};
}

}  // namespace tenon::cli
