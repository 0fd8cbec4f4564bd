#include "tenon/parallel/attempt_job.hpp"

#include <fmt/format.h>

#include "tenon/parallel/slurm/commands.hpp"
#include "tenon/runtime/secrets.hpp"

namespace tenon::parallel {

void require_secrets(const workflow::Policy& policy) {
    for (const std::string& name : policy.secrets) {
        if (!cache::environment_value(name)) {
            throw Error("SECRET_MISSING", fmt::format("the secret {} is not set", name),
                        fmt::format("export {} before running", name));
        }
    }
}

void require_means(const workflow::Policy& policy, const Capacity& capacity, bool on_slurm) {
    require_secrets(policy);
    if (on_slurm) {
        slurm::require_slurm_commands();
        capacity.require_room_for({.named = policy.resources.named});
    } else {
        capacity.require_room_for(policy.resources);
    }
}

runtime::AttemptJob job_for_step(const RunContext& context, const workflow::Node& node,
                                 const workflow::Step& step, const cache::KeyedStep& keyed) {
    const workflow::Policy& policy = step.policy;
    const Path& folder = context.surroundings.folder();

    runtime::AttemptJob job{.address = address_of(*node.route),
                            .parameters = step.parameters,
                            .directories = step.directories,
                            .run_directory = context.run.directory(),
                            .work_root = context.work_root,
                            .folder = folder,
                            .node_folder = node.directory == "." ? folder : folder / node.directory,
                            .reference = context.routes.at(node.route).reference,
                            .programs = keyed.programs,
                            .has_own_path = step.inspection->search_path.has_value(),
                            .passed_variables = policy.inherit_env,
                            .secrets = policy.secrets,
                            .cpus = policy.resources.cpus,
                            .tasks = policy.resources.tasks,
                            .observe = policy.observe,
                            .known_reads = context.observed.recent()};

    job.passed_variables.insert(job.passed_variables.end(), policy.pass_env.begin(),
                                policy.pass_env.end());
    if (keyed.application != nullptr) {
        job.application = keyed.application->record.name;
    }
    if (policy.timeout) {
        job.timeout_ms = policy.timeout->count();
    }
    return job;
}

evidence::PolicyRecord policy_record(const workflow::Policy& policy,
                                     const cache::KeyedStep& keyed) {
    evidence::PolicyRecord record{.retries = policy.retries.count,
                                  .resources = policy.resources,
                                  .inherit_env = keyed.inherited,
                                  .secrets = policy.secrets};
    if (policy.timeout) {
        record.timeout_seconds = std::chrono::duration<double>(*policy.timeout).count();
    }

    // A passed variable may be built from a secret, as a URL with a password is.
    const runtime::Secrets secrets(policy.secrets);
    for (const std::string& name : policy.pass_env) {
        if (const std::optional<std::string> value = cache::environment_value(name)) {
            record.pass_env[name] = secrets.masked(*value);
        }
    }
    for (auto& [name, value] : record.inherit_env) {
        value = secrets.masked(value);
    }
    return record;
}

}  // namespace tenon::parallel
