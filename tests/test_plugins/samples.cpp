// Routes for testing the host. Each copies its input, and leaves a receipt that holds the copy's
// absolute path, as some applications do.
//
//     sample.kept/1     has the retainedInputs hook
//     sample.bare/1     lacks it
//     sample.legacy/1   has no schema
//     sample.broken/1   has a schema that is for another route

#include <unistd.h>

#include <cstdlib>

#include <fmt/format.h>

#include "tenon/sdk/plugin.hpp"

namespace {

using namespace tenon;

std::string sample_schema(std::string_view route) {
    return fmt::format(R"({{
      "type": "object",
      "properties": {{
        "version": {{"const": "{}"}},
        "input": {{"$ref": "#/$defs/file"}},
        "receipt": {{"type": "string", "description": "The path to record in place of the copy's."}},
        "vouch": {{"enum": ["all", "none", "wrongly"], "default": "all"}},
        "crash_in": {{"type": "string"}},
        "hang_in": {{"type": "string"}}
      }},
      "required": ["version"],
      "additionalProperties": false
    }})",
                       route);
}

std::string text_parameter(const json::object& parameters, std::string_view name) {
    const json::value* value = parameters.if_contains(name);
    return value != nullptr ? std::string(value->as_string()) : std::string();
}

void enter_hook(const json::object& parameters, std::string_view hook) {
    if (text_parameter(parameters, "crash_in") == hook) {
        std::abort();
    }
    while (text_parameter(parameters, "hang_in") == hook) {
        ::pause();
    }
}

Plan plan(const PlanRequest& request) {
    enter_hook(request.parameters, "plan");
    return {.outputs = {{.name = "copy", .path = "copy.txt"},
                        {.name = "receipt", .path = "receipt.txt"}},
            .has_values = true};
}

FoundSources find_sources(const SourcesRequest& request) {
    enter_hook(request.parameters, "sources");
    return {};
}

void execute(const StepRequest& request) {
    enter_hook(request.parameters, "execute");

    const Path copy = request.directory / "copy.txt";
    write_new_file(copy, request.inputs.empty() ? "" : read_file(*request.inputs[0].location));

    const std::string receipt = text_parameter(request.parameters, "receipt");
    write_new_file(request.directory / "receipt.txt", receipt.empty() ? copy.string() : receipt);
}

/// SAMPLE_MISCOUNT makes the same library give another verdict.
Verdict check(const CheckRequest& request) {
    enter_hook(request.parameters, "check");

    const Path copy = request.locate_recorded(read_file(request.output("receipt")));
    const std::size_t error = std::getenv("SAMPLE_MISCOUNT") != nullptr ? 1 : 0;
    return {.checks = {{.name = "receipt", .passed = true}},
            .values = {{"bytes", read_file(copy).size() + error}}};
}

RetainedInputs retained_inputs(const CheckRequest& request) {
    enter_hook(request.parameters, "retainedInputs");

    const std::string vouch = text_parameter(request.parameters, "vouch");
    RetainedInputs retained = vouch == "none" ? RetainedInputs() : digest_retained_inputs(request);
    if (vouch == "wrongly") {
        retained.sources.begin()->second = Digest::of("something else");
    }
    return retained;
}

Adaptor sample(const std::string& name, const std::string& schema) {
    return {.declaration = {.route = "sample." + name + "/1", .provider = name},
            .schema = schema,
            .plan = plan,
            .sources = find_sources,
            .execute = execute,
            .check = check};
}

Adaptor kept_sample() {
    Adaptor kept = sample("kept", sample_schema("sample.kept/1"));
    kept.retained_inputs = retained_inputs;
    return kept;
}

}  // namespace

TENON_PLUGIN("samples", "1.0", kept_sample(), sample("bare", sample_schema("sample.bare/1")),
             sample("legacy", ""), sample("broken", sample_schema("sample.kept/1")))
