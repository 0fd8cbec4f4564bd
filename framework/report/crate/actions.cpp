#include "tenon/report/crate/actions.hpp"

#include <cmath>
#include <ctime>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/evidence/clock.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::report {
namespace {

using evidence::Status;

/// Nothing if `started` is no timestamp.
std::optional<std::string> time_after(const std::string& started, double seconds) {
    std::tm calendar{};
    const char* rest = ::strptime(started.c_str(), "%Y-%m-%dT%H:%M:%S", &calendar);
    if (rest == nullptr) {
        return std::nullopt;
    }

    const std::string_view fraction(rest);
    seconds += parse_double(fraction.substr(0, fraction.find('Z'))).value_or(0);
    const std::chrono::sys_seconds whole(std::chrono::seconds(::timegm(&calendar)));
    return evidence::timestamp(whole + std::chrono::microseconds(std::llround(seconds * 1e6)));
}

/// `status` is the error of a failure that has no fault.
void set_outcome(Entity& action, bool is_complete, std::string_view status,
                 const std::vector<Fault>& faults) {
    if (is_complete) {
        action.set_text("actionStatus", "http://schema.org/CompletedActionStatus");
        return;
    }

    std::vector<std::string> lines;
    lines.reserve(faults.size());
    for (const Fault& fault : faults) {
        lines.push_back(fmt::format("{}: {}", fault.code, fault.message));
    }
    action.set_text("actionStatus", "http://schema.org/FailedActionStatus")
        .set_text("error", faults.empty() ? status : fmt::to_string(fmt::join(lines, "\n")));
}

bool has_begun(const evidence::Trace& trace) {
    return trace.status != Status::skipped && (trace.status != Status::cancelled || trace.logs);
}

std::string description_of(const evidence::Trace& trace) {
    if (trace.status == Status::cached && trace.cache && trace.cache->origin_run) {
        return fmt::format("Reused from the cache. It was executed in the run {}.",
                           *trace.cache->origin_run);
    }
    return fmt::format("{}: {}", name_of(trace.status), fmt::join(trace.reasons, "; "));
}

}  // namespace

CrateActions::CrateActions(Entities& crate, const RunEvidence& run, const CrateWorkflow& workflow)
    : crate_(crate),
      evidence_(run),
      workflow_(workflow),
      run_(crate.add(local_id("run", run.manifest.run_id), "CreateAction")) {
    const evidence::Manifest& manifest = run.manifest;

    run_.set_text("name", "Run " + manifest.run_id)
        .point("instrument", *workflow.main)
        .set_text("startTime", manifest.started)
        .set_text("endTime", manifest.finished.value_or(manifest.started));
    set_outcome(run_, manifest.status == evidence::RunStatus::succeeded, name_of(manifest.status),
                manifest.faults);
    crate.root().include("mentions", run_);

    for (const json::key_value_pair& input : manifest.inputs) {
        run_.include("object",
                     crate.add_value(*workflow.main, "input", input.key(), input.value()));
    }
}

/// Node by node, so that an output has its entity before a case takes it.
void CrateActions::add_cases() {
    std::multimap<std::size_t, const CaseEvidence*> by_position;
    for (const CaseEvidence& records : evidence_.cases) {
        const auto found = workflow_.steps.find(records.trace.node);
        if (has_begun(records.trace) && found != workflow_.steps.end()) {
            by_position.emplace(found->second.position, &records);
        }
    }

    for (const auto& [position, records] : by_position) {
        add_case(*records, workflow_.steps.at(records->trace.node));
    }
}

void CrateActions::add_case(const CaseEvidence& records, const CrateStep& step) {
    const evidence::Trace& trace = records.trace;
    Entity& action = add_action(trace, step);
    add_to_step(action, trace.node, step);
    add_settings(action, records, *step.tool);

    for (const evidence::InputRecord& input : records.inputs) {
        const Entity& slot = crate_.add_slot(*step.tool, "input", input.name, type_of(input));
        action.include("object", add_input(records, input).include("exampleOfWork", slot));
    }

    add_results(action, records, step);
    add_logs(action, records);
}

Entity& CrateActions::add_action(const evidence::Trace& trace, const CrateStep& step) {
    Entity& action = crate_.add(local_id("case", trace.node_id), "CreateAction");
    action.set_text("name", trace.node_id)
        .set_text("description", description_of(trace))
        .point("instrument", *step.tool);
    if (const std::optional<std::string> ended = time_after(trace.started, trace.seconds)) {
        action.set_text("startTime", trace.started).set_text("endTime", *ended);
    }
    set_outcome(action, workflow::is_success(trace.status), name_of(trace.status), trace.faults);

    crate_.root().include("mentions", action);
    return action;
}

/// The engine's action must have a step to point to, so it comes with the first.
void CrateActions::add_to_step(const Entity& action, const std::string& node,
                               const CrateStep& step) {
    const std::string id = local_id("control", node);
    if (Entity* control = crate_.find(id)) {
        control->include("object", action);
        return;
    }

    const Entity& control = crate_.add(id, "ControlAction")
                                .set_text("name", "The cases of " + node)
                                .point("instrument", *step.step)
                                .include("object", action);
    const Entity& engine = crate_.add("#engine", "SoftwareApplication")
                               .set_text("name", evidence_.provenance.generator.name)
                               .set_text("softwareVersion", evidence_.provenance.generator.version)
                               .set_text("operatingSystem", evidence_.provenance.platform);
    crate_.add("#organize", "OrganizeAction")
        .set_text("name", "Scheduling of the run " + evidence_.manifest.run_id)
        .point("instrument", engine)
        .point("result", run_)
        .include("object", control);
}

void CrateActions::add_settings(Entity& action, const CaseEvidence& records, Entity& tool) {
    for (const json::key_value_pair& axis : records.trace.case_) {
        const std::string name = "axes." + std::string(axis.key());
        action.include("object", crate_.add_value(tool, "input", name, axis.value()));
    }

    if (const json::object* fields = records.parameters.if_object()) {
        for (const json::key_value_pair& field : *fields) {
            if (field.key() != "version") {
                action.include("object",
                               crate_.add_value(tool, "input", field.key(), field.value()));
            }
        }
    }

    if (const std::optional<evidence::PolicyRecord>& policy = records.trace.policy) {
        for (const auto* variables : {&policy->inherit_env, &policy->pass_env}) {
            for (const auto& [name, text] : *variables) {
                action.include("environment",
                               crate_.add_value(tool, "environment", name, json::string(text)));
            }
        }
    }
}

/// Another case's output is that case's entity, which is what links the actions.
Entity& CrateActions::add_input(const CaseEvidence& records, const evidence::InputRecord& input) {
    const auto produced =
        outputs_.find({input.source_node.value_or(""), input.source_output.value_or("")});
    if (produced != outputs_.end()) {
        return *produced->second;
    }

    const std::string origin = input.source.value_or(input.name);
    Entity*& source = sources_[{origin, input.sha256}];
    if (source != nullptr) {
        return *source;
    }

    if (input.path) {
        const std::string path =
            records.path_of(fmt::format("{}/{}", evidence::node_file::inputs, *input.path));
        source = &crate_.add_content(path, input).set_text("alternateName", origin);
    } else {
        source = &crate_.add(local_id("source", origin), "CreativeWork")
                      .set_text("name", origin)
                      .set_text("description", "A source that was used in place and not retained.")
                      .set_text("sha256", input.sha256.hex());
    }
    run_.include("object", *source);
    return *source;
}

void CrateActions::add_results(Entity& action, const CaseEvidence& records, const CrateStep& step) {
    const evidence::Trace& trace = records.trace;

    for (const evidence::OutputRecord& output : records.outputs) {
        const std::string_view type = type_of(output);
        Entity& data = crate_.add_content(records.path_of(output), output);
        data.include("exampleOfWork", crate_.add_slot(*step.tool, "output", output.name, type));
        if (output.path != output.declared_path) {
            data.set_text("alternateName", output.declared_path);
        }
        action.include("result", data);
        outputs_[{trace.node_id, output.name}] = &data;

        if (step.is_last) {
            const std::string name = fmt::format("{}.{}", trace.node, output.name);
            data.include("exampleOfWork", crate_.add_slot(*workflow_.main, "output", name, type));
            run_.include("result", data);
        }
    }

    for (const json::key_value_pair& value : trace.values) {
        const std::string name = "values." + std::string(value.key());
        action.include("result", crate_.add_value(*step.tool, "output", name, value.value()));
    }
}

void CrateActions::add_logs(const Entity& action, const CaseEvidence& records) {
    const evidence::Trace& trace = records.trace;
    const auto add_log = [&](const char* name, const evidence::FileRecord& log) {
        if (log.size > 0) {
            crate_.add_content(records.path_of(name), log.content()).point("about", action);
        }
    };

    if (trace.logs) {
        add_log(evidence::node_file::stdout_log, trace.logs->stdout);
        add_log(evidence::node_file::stderr_log, trace.logs->stderr);
    }
}

}  // namespace tenon::report
