#include <algorithm>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/host/plugin_check/checks.hpp"
#include "tenon/host/schema_fields.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::host::conformance {
namespace {

constexpr const char* purity_hint =
    "a plan must follow from its request alone: no clock, files, environment or random numbers";

bool refuses_unknown_fields(const registry::Route& route) {
    const json::value document = json::object{{"version", route.name()}, {"no such field", 1}};
    const std::vector<registry::Violation> violations = route.schema()->validate(document);
    return std::ranges::count(violations, "UNKNOWN_KEY", &registry::Violation::code) > 0;
}

/// With every default spelt out, so that equal plans are equal trees.
json::value plan_tree(Trial& trial, const PlanRequest& request) {
    const auto plan = parse_record<Plan>(trial.call("plan", message_text(request)));
    return parse_record_json(message_text(plan));
}

/// A plan that holds the time then differs, however quick the two calls are.
void await_next_second() {
    using namespace std::chrono;
    constexpr milliseconds clock_tick(20);

    std::this_thread::sleep_until(ceil<seconds>(system_clock::now()) + clock_tick);
}

void require_same_plan(Trial& trial, const json::value& first, const json::value& again) {
    constexpr std::size_t longest_shown = 120;

    for (const json::key_value_pair& part : first.as_object()) {
        const json::value& other = again.at(part.key());
        if (part.value() != other) {
            trial.fail(fmt::format("two plans for one request differ in `{}`: {} and {}",
                                   std::string_view(part.key()),
                                   shortened(compact_json(part.value()), longest_shown),
                                   shortened(compact_json(other), longest_shown)),
                       purity_hint);
        }
    }
}

}  // namespace

std::string check_schema(Trial& trial) {
    const registry::Route& route = trial.route();
    if (route.schema() == nullptr) {
        trial.fail("it has no schema", "without one a route gets no snapshot and is never cached");
    }

    std::vector<std::string> advice;
    for (const FieldInfo& field : schema_fields(route.schema()->document())) {
        if (field.description.empty()) {
            advice.push_back(fmt::format("`{}` has no description", field.name));
        }
    }
    if (!refuses_unknown_fields(route)) {
        advice.emplace_back("a misspelt field would be ignored: set additionalProperties to false");
    }
    return fmt::to_string(fmt::join(advice, "; "));
}

std::string check_plan(Trial& trial) {
    std::vector<json::object> steps = trial.planned_parameters();
    for (const TriedCase& tried : trial.cases()) {
        if (std::ranges::find(steps, tried.evidence.parameters) == steps.end()) {
            steps.push_back(tried.evidence.parameters);
        }
    }
    if (steps.empty()) {
        trial.fail("its example has no step of it that can be planned", {});
    }

    std::vector<json::value> plans;
    for (const json::object& step : steps) {
        plans.push_back(plan_tree(trial, {step}));
        require_same_plan(trial, plans.back(), plan_tree(trial, {step}));

        const json::value wider = plan_tree(trial, {.parameters = step, .cpus = 4});
        if (wider.at("outputs") != plans.back().at("outputs")) {
            trial.fail("its outputs depend on `cpus`", "that is not part of the cache key");
        }
    }

    // Backwards, since a plan must not depend on those that came before it either.
    trial.replace_worker();
    await_next_second();
    for (std::size_t index = steps.size(); index-- > 0;) {
        require_same_plan(trial, plans[index], plan_tree(trial, {steps[index]}));
    }
    return {};
}

std::string check_example(Trial& trial) {
    trial.run_example();
    return {};
}

}  // namespace tenon::host::conformance
