#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tenon/cli/console.hpp"

namespace CLI {
class App;
}

namespace tenon::cli {

constexpr int exit_done = 0;
constexpr int exit_failed = 1;     ///< A run, a verification or a store operation failed.
constexpr int exit_bad_usage = 2;  ///< Bad usage or a bad document, and nothing was run.

/// Binds one command's arguments to variables. It keeps CLI11, which is slow to compile, in one
/// file.
///
/// A name with dashes is an option ("-o,--output"); one without is positional. A plain string is
/// required, and so is a positional list. No value can be empty.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

    void add(const std::string& name, std::string& value, const std::string& help);
    void add(const std::string& name, std::optional<std::string>& value, const std::string& help);
    void add(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void add_flag(const std::string& name, bool& value, const std::string& help);

    /// A number from 1. `value` holds the default.
    void add_count(const std::string& name, int& value, const std::string& help);

    /// `value` holds the default.
    void add_choice(const std::string& name, std::string& value,
                    const std::vector<std::string>& choices, const std::string& help);

    /// Null if the command has none.
    std::vector<std::string>* positional_list() const { return positional_list_; }

private:
    CLI::App& app_;
    std::vector<std::string>* positional_list_ = nullptr;
};

/// One command of the program: it parses, calls the library and prints.
class Command {
public:
    /// `name` is one word, or two for a command of a group: "store read".
    Command(std::string name, std::string summary)
        : name_(std::move(name)), summary_(std::move(summary)) {}

    virtual ~Command() = default;

    const std::string& name() const { return name_; }

    const std::string& summary() const { return summary_; }

    virtual void declare(Arguments& arguments) = 0;

    /// Returns the exit code. What it throws is printed, and gives `fault_exit_code`.
    virtual int run(Console& console) = 0;

    virtual int fault_exit_code() const { return exit_failed; }

private:
    std::string name_;
    std::string summary_;
};

using Commands = std::vector<std::unique_ptr<Command>>;

// Each is defined in the file of that name.
void add_run_command(Commands& commands);
void add_plan_command(Commands& commands);
void add_resume_command(Commands& commands);
void add_cancel_command(Commands& commands);
void add_show_command(Commands& commands);
void add_logs_command(Commands& commands);
void add_why_command(Commands& commands);
void add_report_command(Commands& commands);
void add_diff_command(Commands& commands);
void add_verify_command(Commands& commands);
void add_replay_command(Commands& commands);
void add_sign_command(Commands& commands);
void add_promote_command(Commands& commands);
void add_runs_command(Commands& commands);
void add_remove_command(Commands& commands);
void add_export_command(Commands& commands);
void add_cache_command(Commands& commands);
void add_routes_command(Commands& commands);
void add_describe_command(Commands& commands);
void add_schema_command(Commands& commands);
void add_store_command(Commands& commands);
void add_doctor_command(Commands& commands);
void add_plugin_command(Commands& commands);

}  // namespace tenon::cli
