#include "tenon/parallel/slurm/shape.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"

namespace tenon::parallel::slurm {
namespace {

using namespace std::chrono_literals;
using std::chrono::seconds;
using workflow::SlurmOptions;

constexpr seconds longest_window = 2min;

/// A timeout does not count the staging of inputs, nor the checking of outputs.
seconds with_margin(workflow::Duration timeout) {
    const auto own = std::chrono::ceil<seconds>(timeout);
    return own + std::max<seconds>(1min, own / 20);
}

std::string value_of(const SlurmOptions& options, const std::string& name) {
    const auto found = options.find(name);
    return found != options.end() ? found->second.value_or("") : "";
}

/// Of several partitions, the one that allows most. Nothing if any has no limit.
std::optional<seconds> partition_limit(const SlurmOptions& options, const PartitionLimits& limits) {
    const std::string names = value_of(options, "partition");

    seconds longest{0};
    for (const std::string_view name : split(names, ',')) {
        const auto found = limits.find(std::string(name));
        if (found == limits.end()) {
            return std::nullopt;
        }
        longest = std::max(longest, found->second);
    }
    return longest;
}

/// Sets the task's limit unless the user has, and returns the window that it leaves.
seconds settle_time(SlurmOptions& options, std::optional<workflow::Duration> timeout,
                    const PartitionLimits& limits) {
    const std::optional<seconds> allowed = partition_limit(options, limits);

    if (timeout && !options.contains("time")) {
        // What Tenon adds must not keep the job from ever starting.
        seconds wanted = with_margin(*timeout) + longest_window;
        if (allowed && *timeout <= *allowed) {
            wanted = std::min(wanted, *allowed);
        }
        options["time"] = fmt::to_string(std::chrono::ceil<std::chrono::minutes>(wanted).count());
    }

    const std::optional<seconds> limit =
        options.contains("time") ? read_slurm_time(value_of(options, "time")) : allowed;
    if (!limit || *limit == 0s) {
        return longest_window;
    }

    // Without a timeout nobody knows what a case needs, so it is left nearly all.
    const seconds spare = timeout ? *limit - with_margin(*timeout) : *limit / 20;
    return std::clamp<seconds>(spare, 0s, longest_window);
}

void settle_memory(SlurmOptions& options, const workflow::Resources& resources) {
    if (resources.memory == 0) {
        return;
    }
    for (const char* name : {"mem", "mem-per-cpu", "mem-per-gpu"}) {
        options.erase(name);
    }

    // --mem is for each node, and ranks may be spread over several.
    const bool has_ranks = resources.tasks > 1;
    const auto cpus = static_cast<std::uint64_t>(resources.cpus) * resources.tasks;
    const std::uint64_t unit = (has_ranks ? cpus : 1) << 20;
    options[has_ranks ? "mem-per-cpu" : "mem"] =
        fmt::format("{}M", (resources.memory + unit - 1) / unit);
}

/// The user's own option may name a kind of GPU.
void settle_gpus(SlurmOptions& options, int gpus) {
    const auto names_gpus = [](const auto& option) {
        return option.first.starts_with("gpus") ||
               (option.first == "gres" &&
                option.second.value_or("").find("gpu") != std::string::npos);
    };
    if (gpus > 0 && std::ranges::none_of(options, names_gpus)) {
        options["gpus"] = fmt::to_string(gpus);
    }
}

std::optional<int> whole_number(std::string_view text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_whole = error == std::errc() && end == text.data() + text.size() && number >= 0;
    return is_whole ? std::optional(number) : std::nullopt;
}

}  // namespace

bool runs_on_slurm(std::optional<workflow::Executor> chosen, const workflow::Policy& policy) {
    using workflow::Executor;
    return chosen != Executor::local &&
           (policy.executor ? policy.executor : chosen) == Executor::slurm;
}

Shape shape_of(const workflow::Policy& policy, const PartitionLimits& limits) {
    SlurmOptions options = policy.slurm;
    options["ntasks"] = fmt::to_string(policy.resources.tasks);
    options["cpus-per-task"] = fmt::to_string(policy.resources.cpus);
    settle_memory(options, policy.resources);
    settle_gpus(options, policy.resources.gpus);

    Shape shape{.window = settle_time(options, policy.timeout, limits)};
    for (const auto& [name, value] : options) {
        shape.options.push_back(value ? fmt::format("--{}={}", name, *value) : "--" + name);
    }
    for (const auto* names : {&policy.inherit_env, &policy.pass_env, &policy.secrets}) {
        shape.variables.insert(shape.variables.end(), names->begin(), names->end());
    }
    return shape;
}

std::optional<seconds> read_slurm_time(std::string_view text) {
    const std::size_t dash = text.find('-');
    const bool has_days = dash != std::string_view::npos;
    const std::optional<int> days = has_days ? whole_number(text.substr(0, dash)) : 0;
    const std::vector<std::string_view> fields =
        split(has_days ? text.substr(dash + 1) : text, ':');

    constexpr std::array<seconds, 3> units = {1h, 1min, 1s};
    if (!days || fields.size() > units.size()) {
        return std::nullopt;
    }

    seconds total = *days * 24h;
    std::size_t unit = has_days || fields.size() == units.size() ? 0 : 1;
    for (const std::string_view field : fields) {
        const std::optional<int> number = whole_number(field);
        if (!number) {
            return std::nullopt;
        }
        total += *number * units[unit++];
    }
    return total;
}

}  // namespace tenon::parallel::slurm
