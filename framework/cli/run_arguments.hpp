#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tenon/cli/command.hpp"
#include "tenon/host/run.hpp"

namespace tenon::cli {

/// -j, --resource and --work-dir.
class AllowanceArguments {
public:
    void declare(Arguments& arguments);

    /// Throws BAD_USAGE.
    host::Allowance allowance() const;

private:
    int jobs_ = 0;
    std::vector<std::string> resources_;
    std::optional<std::string> work_dir_;
};

/// --detach and --slurm-jobs, which `run` and `resume` share.
struct LaunchArguments {
    void declare(Arguments& arguments);

    host::Allowance added_to(host::Allowance allowance) const;

    /// Carries out the operation in this process or a detached one, and returns the exit code.
    int launch(const Console& console,
               const std::function<host::RunReport(const host::Controls&)>& operation) const;

    bool detach = false;
    int slurm_jobs = 0;
};

/// The document and the options that `run` and `plan` share.
class RunArguments {
public:
    void declare(Arguments& arguments);

    /// Throws BAD_USAGE.
    host::RunRequest request() const;

    const LaunchArguments& launching() const { return launch_; }

private:
    std::string document_;
    std::optional<std::string> output_root_;
    std::vector<std::string> settings_;
    std::optional<std::string> inputs_file_;
    std::vector<std::string> only_;
    bool fail_fast_ = false;
    std::string cache_ = "readwrite";
    std::optional<std::string> cache_dir_;
    std::string executor_;
    AllowanceArguments allowance_;
    LaunchArguments launch_;
};

}  // namespace tenon::cli
