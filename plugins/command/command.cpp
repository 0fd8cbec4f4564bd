// tenon.command/1: any program, or a shell script.

#include <array>
#include <utility>

#include <fmt/format.h>

#include "embedded.hpp"
#include "shell_words.hpp"
#include "tenon/sdk/adaptor/script_fields.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::command {

struct Fields {
    std::vector<std::string> argv;
    std::optional<std::string> shell;
    std::map<std::string, std::string> env;
    std::optional<std::string> stdin;
    std::optional<std::string> stdout;
    std::map<std::string, std::string> outputs;
    std::optional<std::string> values;
};

BOOST_DESCRIBE_STRUCT(Fields, (), (argv, shell, env, stdin, stdout, outputs, values))

namespace {

/// Holds the values file, so that `check` can read it again. A user's output has no dot in its
/// name.
constexpr const char* values_output = "values.json";
constexpr std::uint64_t values_size_limit = 64UL << 20;

void require_no_zero_byte(std::string_view text, const std::string& pointer) {
    if (text.find('\0') != std::string_view::npos) {
        refuse_parameter(pointer, "a program cannot be given text that holds a zero byte",
                         "pass such data in a file");
    }
}

/// A script that runs a relative program gets it from beside the document, unless the step's own
/// directory has it. Each becomes a function that calls the path which the host passes in. All of
/// that stands on the script's first line, so that bash's line numbers stay true.
Command shell_command(const std::string& script) {
    Command command{.argv = {"bash", "-euo", "pipefail", "-c", script}};
    const std::vector<std::string> programs = relative_commands(script);
    if (programs.empty()) {
        return command;
    }

    std::string prelude = "tenon_programs=(\"$@\"); set --; ";
    command.argv.emplace_back("bash");
    for (std::size_t i = 0; i < programs.size(); ++i) {
        prelude += fmt::format(
            "function {0} {{ if [[ -e {0} ]]; then command {0} \"$@\"; "
            "else command \"${{tenon_programs[{1}]}}\" \"$@\"; fi; }}; ",
            programs[i], i);
        command.program_arguments.push_back(command.argv.size());
        command.argv.push_back(programs[i]);
    }
    command.argv[4] = prelude + script;
    return command;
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

    std::set<std::string> words;
    for (std::size_t i = 0; i < fields.argv.size(); ++i) {
        require_no_zero_byte(fields.argv[i], fmt::format("/argv/{}", i));
        if (i > 0) {
            add_program_words(fields.argv[i], words);
        }
    }
    if (fields.shell) {
        require_no_zero_byte(*fields.shell, "/shell");
        add_program_words(*fields.shell, words);
    }
    for (const auto& [name, value] : fields.env) {
        require_no_zero_byte(value, "/env/" + name);
    }

    Command command = fields.shell ? shell_command(*fields.shell) : Command{.argv = fields.argv};
    if (fields.stdin) {
        command.input = step_path(*fields.stdin, "/stdin");
    }
    if (fields.stdout) {
        command.output = step_path(*fields.stdout, "/stdout");
    }
    if (command.input && command.input == command.output) {
        refuse_parameter("/stdout", "stdout names the file that stdin reads, and would empty it",
                         "write to another name");
    }

    return {.env = fields.env,
            .commands = {std::move(command)},
            .outputs = declared_outputs(fields),
            .programs = {words.begin(), words.end()},
            .has_values = fields.values.has_value()};
}

/// Python's `json` and C's `printf` write these without complaint.
bool is_at_non_finite_number(std::string_view text, const Fault& fault) {
    const auto lines = split(text, '\n');
    if (fault.line < 1 || std::cmp_greater(fault.line, lines.size())) {
        return false;
    }

    const std::string_view line = lines[static_cast<std::size_t>(fault.line) - 1];
    const std::string_view rest =
        line.substr(std::min(line.size(), static_cast<std::size_t>(fault.column) - 1));
    return std::ranges::any_of(std::array{"NaN", "nan", "Infinity", "inf"},
                               [&](const char* word) { return rest.starts_with(word); });
}

json::value parse_values(std::string_view text) {
    try {
        return parse_json(text);
    } catch (const Error& error) {
        Fault fault = error.fault();
        if (is_at_non_finite_number(text, fault)) {
            fault.message = "a value is NaN or infinite, which JSON cannot hold; write null for it";
        }
        throw Error(std::move(fault));
    }
}

json::object read_values(const Path& file) {
    json::value values = parse_values(read_file(file, values_size_limit));
    if (!values.is_object()) {
        throw Error("WRONG_TYPE", fmt::format("it holds {}, not a map such as {{\"mass\": 2.5}}",
                                              kind_name(values)));
    }
    normalise_numbers(values);
    return std::move(values.get_object());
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
