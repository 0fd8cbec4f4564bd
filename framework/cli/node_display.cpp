#include "tenon/cli/node_display.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/cli/listing.hpp"
#include "tenon/cli/wording.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

constexpr std::size_t longest_member_shown = 100;
constexpr std::size_t most_value_columns = 10;

Rows member_rows(const json::object& members) {
    Rows rows;
    for (const json::key_value_pair& member : members) {
        rows.push_back(
            {member.key(), shortened(compact_json(member.value()), longest_member_shown)});
    }
    return rows;
}

Rows input_rows(const host::CaseDetails& details) {
    Rows rows;
    for (const evidence::InputRecord& input : details.inputs) {
        const std::string origin = input.source.value_or(fmt::format(
            "{} of {}", input.source_output.value_or(""), input.source_node.value_or("")));
        const std::string copy =
            input.path ? fmt::format("{}/{}", evidence::node_file::inputs, *input.path)
                       : "not retained";
        rows.push_back(
            {input.name, size_text(input.size), short_digest(input.sha256), origin, copy});
    }
    return rows;
}

Rows output_rows(const host::CaseDetails& details) {
    Rows rows;
    for (const evidence::OutputRecord& output : details.outputs) {
        const Path path = details.directory / evidence::node_file::outputs / output.path;
        rows.push_back(
            {output.name, size_text(output.size), short_digest(output.sha256), shown_path(path)});
    }
    return rows;
}

/// One attempt that succeeded on this machine says nothing that the rest does not.
Rows attempt_rows(const std::vector<evidence::AttemptRecord>& attempts) {
    if (attempts.size() == 1 && attempts.front().faults.empty() && !attempts.front().slurm) {
        return {};
    }

    Rows rows;
    for (const evidence::AttemptRecord& attempt : attempts) {
        std::vector<std::string> row = {std::to_string(attempt.attempt),
                                        std::string(name_of(attempt.status)),
                                        duration_text(attempt.seconds)};
        if (attempt.slurm && attempt.slurm->job) {
            row.push_back(fmt::format("Slurm job {} on {}", *attempt.slurm->job,
                                      attempt.slurm->node.value_or("no node")));
        }
        if (!attempt.faults.empty()) {
            row.push_back(shortened(attempt.faults.front().message, longest_member_shown));
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

Rows variable_rows(const evidence::PolicyRecord& policy) {
    Rows rows;
    for (const auto& [name, value] : policy.inherit_env) {
        rows.push_back({name, "keyed", shortened(value, longest_member_shown)});
    }
    for (const auto& [name, value] : policy.pass_env) {
        rows.push_back({name, "not keyed", shortened(value, longest_member_shown)});
    }
    for (const std::string& name : policy.secrets) {
        rows.push_back({name, "secret"});
    }
    return rows;
}

std::string cache_text(const evidence::CacheRecord& cache) {
    std::string text = fmt::format("{}, key {}", name_of(cache.decision), cache.key.hex());
    if (cache.origin_run) {
        text += ", made by run " + *cache.origin_run;
    }
    return cache.stored ? text + ", stored" : text;
}

Rows check_rows(const evidence::Trace& trace) {
    Rows rows;
    for (const Check& check : trace.checks) {
        rows.push_back({check.name, check.passed ? "passed" : "failed", check.message});
    }
    return rows;
}

Rows fault_rows(const evidence::Trace& trace) {
    Rows rows;
    for (const Fault& fault : trace.faults) {
        rows.push_back({fault.code, fault.message});
        if (!fault.hint.empty()) {
            rows.push_back({"", fault.hint});
        }
    }
    return rows;
}

/// Files and programs come first: most of the rest are paths that were looked for in vain.
Rows read_rows(std::vector<evidence::Fact> reads) {
    std::ranges::stable_partition(reads, [](const evidence::Fact& read) {
        return read.kind == evidence::FactKind::file || read.kind == evidence::FactKind::program;
    });

    Rows rows;
    for (const evidence::Fact& read : reads) {
        rows.push_back({std::string(name_of(read.kind)), read.subject});
    }
    return rows;
}

Rows identity_rows(const evidence::Trace& trace, const host::CaseDetails& details) {
    Rows rows = {{"route", trace.route}};
    if (trace.application) {
        rows.push_back({"application",
                        trace.application->name + ' ' + trace.application->version.value_or("")});
    }
    rows.push_back({"started", time_text(trace.started)});
    rows.push_back({"took", duration_text(trace.seconds)});
    if (trace.cache) {
        rows.push_back({"cache", cache_text(*trace.cache)});
    }
    if (trace.logs) {
        rows.push_back(
            {"logs", fmt::format("stdout {}, stderr {}", size_text(trace.logs->stdout.size),
                                 size_text(trace.logs->stderr.size))});
    }
    if (trace.observation) {
        rows.push_back({"reads", std::string(name_of(trace.observation->state))});
    }
    rows.push_back({"directory", shown_path(details.directory)});
    return rows;
}

void show_case(const Console& console, const evidence::Trace& trace,
               const host::CaseDetails& details) {
    console.line(fmt::format("{}: {}", trace.node_id, name_of(trace.status)));
    for (const std::string& reason : trace.reasons) {
        console.line("  " + reason);
    }
    console.line();
    console.table(identity_rows(trace, details));

    json::object parameters = details.parameters;
    parameters.erase("version");

    show_section(console, "axes", member_rows(trace.case_));
    show_section(console, "parameters", member_rows(parameters));
    show_short_section(console, "inputs", input_rows(details));
    show_section(console, "variables",
                 variable_rows(trace.policy.value_or(evidence::PolicyRecord())));
    show_short_section(console, "attempts", attempt_rows(details.attempts));
    show_section(console, "values", member_rows(trace.values));
    show_section(console, "checks", check_rows(trace));
    show_section(console, "outputs", output_rows(details));
    show_short_section(console, "observed reads", read_rows(details.reads));
    show_section(console, "faults", fault_rows(trace));
}

std::vector<std::string> scalar_value_names(const std::vector<evidence::Trace>& cases) {
    std::vector<std::string> names;
    for (const evidence::Trace& trace : cases) {
        for (const json::key_value_pair& value : trace.values) {
            if (names.size() < most_value_columns && value.value().is_primitive() &&
                std::ranges::find(names, value.key()) == names.end()) {
                names.emplace_back(value.key());
            }
        }
    }
    return names;
}

void show_cases(const Console& console, const host::NodeReport& report) {
    const std::vector<std::string> names = scalar_value_names(report.cases);

    Rows rows = {{"case", "status", "took"}};
    rows.front().insert(rows.front().end(), names.begin(), names.end());

    evidence::Counts counts;
    for (const evidence::Trace& trace : report.cases) {
        counts.add(trace.status);
        rows.push_back(
            {trace.node_id, std::string(name_of(trace.status)), duration_text(trace.seconds)});
        for (const std::string& name : names) {
            const json::value* value = trace.values.if_contains(name);
            rows.back().push_back(value != nullptr ? cell_text(*value) : "");
        }
    }
    for (const std::string& id : report.unfinished) {
        rows.push_back({id, "unfinished"});
    }

    console.line(fmt::format("{}: {}", report.node, counts_text(counts)));
    console.line();
    if (show_cut_table(console, std::move(rows))) {
        console.line("--json lists every case");
    }
}

}  // namespace

void show_node(const Console& console, const host::NodeReport& report) {
    if (report.details) {
        show_case(console, report.cases.front(), *report.details);
    } else if (report.cases.empty() && report.unfinished.empty()) {
        console.line(report.node + " has not started");
    } else {
        show_cases(console, report);
    }
}

}  // namespace tenon::cli
