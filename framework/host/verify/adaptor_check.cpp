#include "tenon/host/verify/adaptor_check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::host {
namespace {

constexpr std::size_t longest_value_compared = 80;

bool is_retained_source(const evidence::InputRecord& input) {
    return input.source && input.path;
}

std::string missing_hook_need(const std::string& route) {
    return fmt::format("the route {} has no retainedInputs hook", route);
}

/// A check may take as long as its step was allowed or took, and time to read its files.
std::chrono::milliseconds recheck_allowance(const CaseRecords& records) {
    constexpr double slowest_bytes_per_second = 1e6;
    constexpr double longest_seconds = 7 * 24 * 3600;

    const evidence::Trace& trace = records.trace;
    double seconds = trace.seconds + (trace.policy ? trace.policy->timeout_seconds.value_or(0) : 0);

    std::uint64_t bytes = trace.logs->stdout.size + trace.logs->stderr.size;
    for (const evidence::InputRecord& input : records.inputs) {
        bytes += input.size;
    }
    for (const evidence::OutputRecord& output : records.outputs) {
        bytes += output.size;
    }
    seconds += static_cast<double>(bytes) / slowest_bytes_per_second;

    return std::chrono::milliseconds(
        std::llround(1000 * std::clamp(seconds, 0.0, longest_seconds)));
}

// Each of these says how the adaptor's answer differs from the records, or is empty.

/// A check's message may hold a path of this copy or a masked secret, so it is not compared.
std::string checks_difference(const std::vector<Check>& recorded, const std::vector<Check>& now) {
    const auto failed = std::ranges::find(now, false, &Check::passed);
    if (failed != now.end()) {
        return fmt::format("the check '{}' now fails: {}", failed->name, failed->message);
    }
    const bool same = std::ranges::equal(recorded, now, {}, &Check::name, &Check::name);
    return same ? "" : "it makes other checks than those recorded";
}

std::string values_difference(const json::object& recorded, json::value now) {
    const auto shown = [](const json::value* value) {
        return value != nullptr ? shortened(compact_json(*value), longest_value_compared)
                                : std::string("absent");
    };

    normalise_numbers(now);
    const json::object& found = now.get_object();
    for (const json::object* side : {&recorded, &found}) {
        for (const json::key_value_pair& member : *side) {
            const json::value* before = recorded.if_contains(member.key());
            const json::value* after = found.if_contains(member.key());
            if (before == nullptr || after == nullptr || *before != *after) {
                return fmt::format("the value '{}' is recorded as {}, but is now {}",
                                   std::string_view(member.key()), shown(before), shown(after));
            }
        }
    }
    return {};
}

std::string sources_difference(const CaseRecords& records, const RetainedInputs& retained) {
    std::map<std::string_view, Digest> recorded;
    for (const evidence::InputRecord& input : records.inputs) {
        if (input.source) {
            recorded[*input.source] = input.sha256;
        }
    }

    for (const auto& [source, sha256] : retained.sources) {
        const auto found = recorded.find(source);
        if (found == recorded.end() || found->second != sha256) {
            return fmt::format("retainedInputs gives {} a digest that was not recorded", source);
        }
    }
    return {};
}

std::string recheck_difference(const CaseRecords& records, runtime::Recheck& recheck) {
    std::string difference = checks_difference(records.trace.checks, recheck.verdict.checks);
    if (difference.empty()) {
        difference = values_difference(records.trace.values, std::move(recheck.verdict.values));
    }
    if (difference.empty() && recheck.retained) {
        difference = sources_difference(records, *recheck.retained);
    }
    return difference;
}

/// Why the originals are needed. Empty if the adaptor has vouched for every source.
std::string need_for_originals(const CaseRecords& records,
                               const std::optional<RetainedInputs>& retained) {
    if (!retained) {
        return missing_hook_need(records.trace.route);
    }
    for (const evidence::InputRecord& input : records.inputs) {
        if (is_retained_source(input) && !retained->sources.contains(*input.source)) {
            return fmt::format("the retainedInputs hook of {} leaves out {}", records.trace.route,
                               *input.source);
        }
    }
    return {};
}

}  // namespace

CheckRequest check_request_for(const Path& case_directory, const CaseRecords& records,
                               const Originals* originals) {
    namespace file = evidence::node_file;

    CheckRequest request{.parameters = records.parameters.get_object(),
                         .stdout_log = case_directory / file::stdout_log,
                         .stderr_log = case_directory / file::stderr_log,
                         .recorded_directory = records.trace.recorded_directory.value_or("")};

    // An external source has been hashed already, and is nothing that a hook could vouch for.
    for (const evidence::InputRecord& input : records.inputs) {
        request.inputs.push_back(
            input.path
                ? InputFile{input.name, case_directory / file::inputs / *input.path, input.source}
                : InputFile{input.name, originals->locate(*input.source)});
    }
    for (const evidence::OutputRecord& output : records.outputs) {
        request.outputs.push_back(
            {output.name, output.declared_path, case_directory / file::outputs / output.path});
    }
    return request;
}

AdaptorCheck::AdaptorCheck(const Host& host, Rules rules, Findings& findings)
    : registry_(host.registry()),
      rules_(rules),
      findings_(findings),
      workers_(host.worker_program(), nullptr) {}

std::size_t AdaptorCheck::confirm(std::span<const Case> cases) {
    std::map<const registry::Route*, std::vector<Case>> by_route;
    for (const Case& one : cases) {
        if (const registry::Route* route = route_to_ask(*one.records)) {
            by_route[route].push_back(one);
        }
    }

    std::size_t confirmed = 0;
    for (const auto& [route, its_cases] : by_route) {
        confirmed += ask_again(*route, its_cases);
    }
    return confirmed;
}

/// Null if there is nothing to ask or nobody to ask. All that can be checked has been then.
const registry::Route* AdaptorCheck::route_to_ask(const CaseRecords& records) {
    const evidence::Trace& trace = records.trace;
    const registry::Route* route = registry_.find(trace.route);

    const bool has_all_inputs = check_external_sources(records);
    if (trace.outputs && route != nullptr && has_all_inputs &&
        accepts_parameters(*route, records)) {
        return route;
    }

    if (trace.outputs && route == nullptr) {
        report_absence(trace.route);
    }
    if (trace.plugin && !trace.plugin->retained_inputs) {
        check_retained_sources(records, missing_hook_need(trace.route));
    }
    return nullptr;
}

/// Hooks rely on their own schema, and the one that a run retains may admit anything.
bool AdaptorCheck::accepts_parameters(const registry::Route& route, const CaseRecords& records) {
    if (route.schema() == nullptr) {
        return true;
    }

    const std::vector<registry::Violation> violations =
        route.schema()->validate(records.parameters);
    if (!violations.empty()) {
        report_disagreement(route, records.trace,
                            fmt::format("its schema refuses the parameters at '{}': {}",
                                        violations.front().pointer, violations.front().message));
    }
    return violations.empty();
}

bool AdaptorCheck::check_external_sources(const CaseRecords& records) {
    bool all_hold = true;
    for (const evidence::InputRecord& input : records.inputs) {
        if (!input.path && !check_original(records, input, "it was given with `retain: false`")) {
            all_hold = false;
        }
    }
    return all_hold;
}

void AdaptorCheck::check_retained_sources(const CaseRecords& records, std::string_view need) {
    for (const evidence::InputRecord& input : records.inputs) {
        if (is_retained_source(input)) {
            check_original(records, input, need);
        }
    }
}

bool AdaptorCheck::check_original(const CaseRecords& records, const evidence::InputRecord& input,
                                  std::string_view need) {
    if (rules_.originals == nullptr) {
        return false;
    }

    std::optional<Fault> fault = rules_.originals->compare(input, need);
    if (!fault) {
        return true;
    }

    fault->node = records.trace.node_id;
    report(std::move(*fault), rules_.only_warns_of_originals);
    return false;
}

std::vector<runtime::Recheck> AdaptorCheck::ask_worker(const registry::Route& route,
                                                       std::span<const Case> cases) {
    runtime::Message request = {runtime::request::recheck,
                                message_text(parallel::address_of(route))};
    for (const Case& one : cases) {
        request.push_back(
            message_text(check_request_for(one.directory, *one.records, rules_.originals)));
        request.push_back(std::to_string(recheck_allowance(*one.records).count()));
    }

    std::vector<runtime::Recheck> answers;
    for (const std::string& text : workers_.ask(request, route.plugin().path, "checking")) {
        answers.push_back(parse_record<runtime::Recheck>(text));
    }
    return answers;
}

std::size_t AdaptorCheck::ask_again(const registry::Route& route, std::span<const Case> cases) {
    std::size_t confirmed = 0;
    std::vector<runtime::Recheck> answers;
    try {
        answers = ask_worker(route, cases);
    } catch (const Error& error) {
        if (cases.size() == 1) {
            report_disagreement(route, cases.front().records->trace, error.what());
            return 0;
        }

        // One by one, so that only the cases that it fails on are blamed.
        for (const Case& one : cases) {
            confirmed += ask_again(route, {&one, 1});
        }
        return confirmed;
    }

    for (std::size_t i = 0; i < cases.size(); ++i) {
        confirmed += agrees(route, *cases[i].records, answers.at(i)) ? 1 : 0;
    }
    return confirmed;
}

bool AdaptorCheck::agrees(const registry::Route& route, const CaseRecords& records,
                          runtime::Recheck& answer) {
    const std::string difference = recheck_difference(records, answer);
    if (!difference.empty()) {
        report_disagreement(route, records.trace, difference);
        return false;
    }
    if (const std::string need = need_for_originals(records, answer.retained); !need.empty()) {
        check_retained_sources(records, need);
    }
    return true;
}

void AdaptorCheck::report_absence(const std::string& route) {
    report({.code = "ADAPTOR_ABSENT",
            .message = fmt::format(
                "no usable plugin offers the route {}, so its checks were not repeated", route),
            .hint = "`tenon routes` lists the routes; --plugin-path adds a directory of plugins"},
           !rules_.strict);
}

void AdaptorCheck::report_disagreement(const registry::Route& route, const evidence::Trace& trace,
                                       std::string_view difference) {
    const bool is_same_build = route.plugin().sha256 == trace.plugin->sha256;
    const std::string adaptor =
        is_same_build ? fmt::format("the adaptor of {}", route.name())
                      : fmt::format("another build of {} (version {}; the run used {})",
                                    route.name(), route.plugin().version, trace.plugin->version);

    report({.code = is_same_build ? "RECHECK_FAILED" : "ADAPTOR_DISAGREES",
            .message = fmt::format("{} disagrees with the trace: {}", adaptor, difference),
            .node = trace.node_id,
            .path = evidence::node_path(trace.node_id) + '/' + evidence::node_file::trace},
           !is_same_build && !rules_.strict);
}

void AdaptorCheck::report(Fault fault, bool is_tolerated) {
    if (is_tolerated) {
        findings_.add_warning(std::move(fault));
    } else {
        findings_.add_fault(std::move(fault));
    }
}

}  // namespace tenon::host
