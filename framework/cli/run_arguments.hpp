#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tenon/cli/command.hpp"
#include "tenon/host/request.hpp"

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

/// The document and the options that `run` and `plan` share.
class RunArguments {
public:
    void declare(Arguments& arguments);

    /// Throws BAD_USAGE.
    host::RunRequest request() const;

private:
    std::string document_;
    std::optional<std::string> output_root_;
    std::vector<std::string> settings_;
    std::optional<std::string> inputs_file_;
    std::vector<std::string> only_;
    bool fail_fast_ = false;
    std::string cache_ = "readwrite";
    std::optional<std::string> cache_dir_;
    std::string executor_ = "local";
    AllowanceArguments allowance_;
};

}  // namespace tenon::cli
