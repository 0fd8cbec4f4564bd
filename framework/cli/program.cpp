#include "tenon/cli/program.hpp"

#include <fmt/format.h>

#include "tenon/cli/interruption.hpp"
#include "tenon/cli/parsing.hpp"
#include "tenon/evidence/run_records.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::cli {
namespace {

using Words = std::vector<std::string>;

/// Whether the words themselves were wrong, or named something that does not exist.
bool is_usage_fault(const Fault& fault) {
    return fault.code == "BAD_USAGE" || fault.code == "NOT_A_RUN" || fault.code == "UNKNOWN_NODE" ||
           fault.code == "UNKNOWN_ROUTE";
}

bool asks_for_help(const std::string& word) {
    return word == "--help" || word == "-h";
}

/// The next word of each command whose name starts with `prefix`.
Words next_words(const Commands& commands, const std::string& prefix) {
    Words words;
    for (const std::unique_ptr<Command>& command : commands) {
        if (!command->name().starts_with(prefix)) {
            continue;
        }
        const std::string rest = command->name().substr(prefix.size());
        const std::string word = rest.substr(0, rest.find(' '));
        if (words.empty() || words.back() != word) {
            words.push_back(word);
        }
    }
    return words;
}

std::string command_list(const Commands& commands, const std::string& prefix) {
    std::string text = fmt::format("Usage: tenon {}COMMAND [ARGUMENTS] [--json]\n\n", prefix);
    for (const std::unique_ptr<Command>& command : commands) {
        if (command->name().starts_with(prefix)) {
            text += fmt::format("  {:<21}{}\n", command->name(), command->summary());
        }
    }
    return text + "\n'tenon COMMAND --help' lists a command's arguments.\n";
}

/// One call of the program.
class Call {
public:
    explicit Call(Words words) : words_(std::move(words)) {
        // Bad usage must be reported in the form asked for, though the words cannot be parsed.
        const auto options_end = std::ranges::find(words_, "--");
        console_ = Console(std::find(words_.begin(), options_end, "--json") != options_end);
    }

    int run() {
        try {
            const int code = choose_and_run();
            console_.require_written();
            return code;
        } catch (...) {
            return report(current_faults());
        }
    }

private:
    int choose_and_run() {
        choose_command();
        if (command_ == nullptr) {
            return exit_done;
        }

        const ParsedArguments parsed = parse_arguments(*command_, words_);
        if (parsed.help) {
            show_help(*parsed.help);
            return exit_done;
        }

        console_ = Console(parsed.wants_json);
        return command_->run(console_);
    }

    /// Takes the command's name out of the words. It chooses none if it has answered itself.
    void choose_command() {
        std::string prefix;
        while (command_ == nullptr) {
            const std::string word = take_name_word(prefix);
            if (asks_for_help(word)) {
                show_help(command_list(commands_, prefix));
                return;
            }
            if (word == "--version") {
                show_version();
                return;
            }

            const Words choices = next_words(commands_, prefix);
            if (std::ranges::find(choices, word) == choices.end()) {
                throw Error("BAD_USAGE", fmt::format("there is no command '{}{}'", prefix, word),
                            choices_hint(word, choices));
            }

            const auto found = std::ranges::find(commands_, prefix + word, &Command::name);
            command_ = found != commands_.end() ? found->get() : nullptr;
            prefix += word + ' ';
        }
    }

    std::string take_name_word(const std::string& prefix) {
        const auto next =
            std::ranges::find_if(words_, [](const std::string& word) { return word != "--json"; });
        if (next == words_.end()) {
            throw Error("BAD_USAGE", fmt::format("'tenon {}COMMAND' needs a command", prefix),
                        choices_hint("", next_words(commands_, prefix)) +
                            fmt::format("; see 'tenon {}--help'", prefix));
        }

        std::string word = std::move(*next);
        words_.erase(next);
        return word;
    }

    void show_version() const {
        const evidence::Generator tenon = evidence::generator();
        if (console_.wants_json()) {
            console_.reply(tenon);
        } else {
            console_.line(tenon.name + ' ' + tenon.version);
        }
    }

    void show_help(const std::string& text) const {
        if (console_.wants_json()) {
            console_.reply(json::object{{"help", text}});
        } else {
            console_.write(text);
        }
    }

    int report(const std::vector<Fault>& faults) const {
        const int code = exit_code_of(faults.front());

        if (console_.wants_json()) {
            console_.reply(std::map<std::string, std::vector<Fault>>{{"faults", faults}});
        }
        if (!console_.wants_json() || console_.has_lost_output()) {
            console_.show_faults(faults);
        }
        return Interruption::exit_code().value_or(code);
    }

    int exit_code_of(const Fault& fault) const {
        if (is_usage_fault(fault)) {
            return exit_bad_usage;
        }

        // A command that has lost results has done its work, so it must not claim that nothing ran.
        const bool was_refused = command_ != nullptr && !console_.has_lost_output();
        return was_refused ? command_->fault_exit_code() : exit_failed;
    }

    Words words_;
    Console console_{false};
    Commands commands_ = all_commands();
    Command* command_ = nullptr;
};

}  // namespace

Commands all_commands() {
    Commands commands;
    add_run_command(commands);
    add_plan_command(commands);
    add_resume_command(commands);
    add_cancel_command(commands);
    add_show_command(commands);
    add_logs_command(commands);
    add_why_command(commands);
    add_report_command(commands);
    add_diff_command(commands);
    add_verify_command(commands);
    add_replay_command(commands);
    add_sign_command(commands);
    add_promote_command(commands);
    add_export_command(commands);
    add_runs_command(commands);
    add_remove_command(commands);
    add_cache_command(commands);
    add_routes_command(commands);
    add_describe_command(commands);
    add_schema_command(commands);
    add_store_command(commands);
    add_doctor_command(commands);
    add_plugin_command(commands);
    return commands;
}

int run_program(std::vector<std::string> words) {
    return Call(std::move(words)).run();
}

}  // namespace tenon::cli
