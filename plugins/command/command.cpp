// tenon.command/1: any program, or a shell script.

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "embedded.hpp"
#include "shell_words.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "values_file.hpp"

namespace tenon::command {

struct Fields {
    std::vector<std::string> argv;
    std::optional<std::string> shell;
    json::object files;
    std::map<std::string, std::string> env;
    std::optional<std::string> stdin;
    std::optional<std::string> stdout;
    std::map<std::string, std::string> outputs;
    std::optional<std::string> values;
};

BOOST_DESCRIBE_STRUCT(Fields, (), (argv, shell, files, env, stdin, stdout, outputs, values))

namespace {

/// Holds the values file, so that `check` can read it again. A user's output has no dot in its
/// name.
constexpr const char* values_output = "values.json";

void require_no_zero_byte(std::string_view text, const std::string& pointer) {
    if (text.find('\0') != std::string_view::npos) {
        refuse_parameter(pointer, "a program cannot be given text that holds a zero byte",
                         "pass such data in a file");
    }
}

/// A script that runs a relative program gets it from beside the document, unless the step's own
/// directory has it. Each becomes a function that calls the path which the host passes in. All of
/// that stands on the script's first line, so that bash's line numbers stay true.
std::string prelude_for(const std::vector<std::string>& programs) {
    std::string prelude = "tenon_programs=(\"$@\"); set --; ";
    for (std::size_t i = 0; i < programs.size(); ++i) {
        prelude += fmt::format(
            "function {0} {{ if [[ -e {0} ]]; then command {0} \"$@\"; "
            "else command \"${{tenon_programs[{1}]}}\" \"$@\"; fi; }}; ",
            programs[i], i);
    }
    return prelude;
}

Command shell_command(const std::string& script) {
    Command command{.argv = {"bash", "-euo", "pipefail", "-c"}};
    const std::vector<std::string> programs = relative_commands(script);
    if (programs.empty()) {
        command.argv.push_back(script);
        return command;
    }

    // The word after the script is its $0, and the rest are its arguments.
    command.argv.push_back(prelude_for(programs) + script);
    command.argv.emplace_back("bash");
    for (const std::string& program : programs) {
        command.program_arguments.push_back(command.argv.size());
        command.argv.push_back(program);
    }
    return command;
}

void require_no_zero_bytes(const Fields& fields) {
    for (std::size_t i = 0; i < fields.argv.size(); ++i) {
        require_no_zero_byte(fields.argv[i], fmt::format("/argv/{}", i));
    }
    if (fields.shell) {
        require_no_zero_byte(*fields.shell, "/shell");
    }
    for (const auto& [name, value] : fields.env) {
        require_no_zero_byte(value, "/env/" + name);
    }
}

/// The file that takes standard output is emptied before the program can read it.
void require_unread_stdout(const Command& command, const Fields& fields) {
    if (!command.output) {
        return;
    }

    const json::value* staged = fields.files.if_contains(*command.output);
    const bool is_staged = staged != nullptr && !staged->is_null();
    if (is_staged || command.input == command.output) {
        refuse_parameter(
            "/stdout",
            fmt::format("stdout names the file that {}, and would empty it",
                        command.input == command.output ? "stdin reads" : "`files` gives"),
            "write to another name");
    }
}

std::vector<std::string> possible_programs(const Fields& fields) {
    std::set<std::string> words;
    for (std::size_t i = 1; i < fields.argv.size(); ++i) {
        add_program_words(fields.argv[i], words);
    }
    add_program_words(fields.shell.value_or(""), words);
    return {words.begin(), words.end()};
}

std::vector<DeclaredOutput> declared_outputs(const Fields& fields) {
    std::vector<DeclaredOutput> outputs;
    outputs.reserve(fields.outputs.size() + 1);
    for (const auto& [name, path] : fields.outputs) {
        outputs.push_back({.name = name, .path = step_path(path, "/outputs/" + name)});
    }

    if (fields.values) {
        const std::string path = step_path(*fields.values, "/values");
        if (std::ranges::find(outputs, path, &DeclaredOutput::path) == outputs.end()) {
            outputs.push_back({.name = values_output, .path = path, .kind = ContentKind::file});
        }
    }
    return outputs;
}

Plan plan(const PlanRequest& request) {
    Fields fields;
    read_fields(request.parameters, fields);
    require_no_zero_bytes(fields);

    Command command = fields.shell ? shell_command(*fields.shell) : Command{.argv = fields.argv};
    if (fields.stdin) {
        command.input = step_path(*fields.stdin, "/stdin");
    }
    if (fields.stdout) {
        command.output = step_path(*fields.stdout, "/stdout");
    }
    require_unread_stdout(command, fields);

    return {.env = fields.env,
            .commands = {std::move(command)},
            .outputs = declared_outputs(fields),
            .programs = possible_programs(fields),
            .has_values = fields.values.has_value()};
}

Verdict check(const CheckRequest& request) {
    const json::value* written = request.parameters.if_contains("values");
    if (written == nullptr) {
        return {};
    }

    const std::string path = step_path(written->as_string(), "/values");
    try {
        json::object values = read_values(request.locate_recorded(path));
        return {.checks = {{.name = "values", .passed = true}}, .values = std::move(values)};
    } catch (const Error& error) {
        const Fault& fault = error.fault();
        const std::string place =
            fault.line > 0 ? fmt::format("{}:{}:{}", path, fault.line, fault.column) : path;
        return {.checks = {{.name = "values", .message = place + ": " + fault.message}}};
    }
}

RouteDeclaration declaration() {
    return {.route = "tenon.command/1",
            .provider = "command",
            .summary = "Runs any program or shell script",
            .outputs = {{"<name>", "Each entry of `outputs`"}},
            .values = {{"<name>", "Each member of the `values` file"}},
            .example = embedded::example};
}

Adaptor adaptor() {
    return {.declaration = declaration(),
            .schema = std::string(embedded::schema_json),
            .plan = plan,
            .check = check,
            .retained_inputs = digest_retained_inputs};
}

}  // namespace
}  // namespace tenon::command

TENON_PLUGIN("command", "1.0", tenon::command::adaptor())
