#include "tenon/workflow/model/slurm_options.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tenon/registry/placeholder.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon::workflow {
namespace {

struct ReservedOption {
    std::string_view name;
    std::string_view hint;
};

constexpr std::string_view tenon_submits = "Tenon names, submits and follows the jobs itself";
constexpr std::string_view run_keeps_logs = "the run keeps each step's logs: see `tenon logs`";
constexpr std::string_view declare_variables = "use `inherit_env`, `pass_env` or `secrets`";

constexpr auto reserved_options = std::to_array<ReservedOption>({
    {"array", tenon_submits},
    {"chdir", "--work-dir says where steps run"},
    {"clusters", "run Tenon on the cluster that is to run the steps"},
    {"cpus-per-task", "use `resources: {cpus: N}`"},
    {"error", run_keeps_logs},
    {"export", declare_variables},
    {"export-file", declare_variables},
    {"get-user-env", declare_variables},
    {"gid", tenon_submits},
    {"help", tenon_submits},
    {"input", "a command takes `stdin`"},
    {"job-name", tenon_submits},
    {"ntasks", "use `resources: {tasks: N}`"},
    {"open-mode", run_keeps_logs},
    {"output", run_keeps_logs},
    {"parsable", tenon_submits},
    {"quiet", tenon_submits},
    {"signal", "use `timeout`, at which a step gets SIGTERM"},
    {"test-only", "use `tenon plan`"},
    {"uid", tenon_submits},
    {"usage", tenon_submits},
    {"version", tenon_submits},
    {"wait", tenon_submits},
    {"wrap", tenon_submits},
});

/// `sbatch` takes any unambiguous start of a name for the whole name.
void refuse_reserved_option(const std::string& name) {
    for (const ReservedOption& reserved : reserved_options) {
        if (reserved.name.starts_with(name)) {
            throw Error("INVALID_VALUE", fmt::format("`slurm` cannot set --{}", reserved.name),
                        std::string(reserved.hint));
        }
    }
}

std::string option_text(const json::value& value) {
    std::string text = value.is_number() ? number_text(value) : std::string(value.as_string());
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte < ' '; })) {
        throw Error("INVALID_VALUE", "an option of `sbatch` must be one line of text",
                    "remove the line break or control character");
    }
    return text;
}

}  // namespace

void set_slurm_option(SlurmOptions& options, const std::string& name, const json::value& value) {
    refuse_reserved_option(name);

    if (value.is_null() || value == false || registry::is_unknown(value)) {
        options.erase(name);
    } else if (value == true) {
        options[name] = std::nullopt;
    } else {
        options[name] = option_text(value);
    }
}

}  // namespace tenon::workflow
