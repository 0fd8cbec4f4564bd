#include "tenon/host/replay/recorded_steps.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/host/applications.hpp"
#include "tenon/parallel/attempt_job.hpp"
#include "tenon/runtime/secrets.hpp"

namespace tenon::host {
namespace {

using evidence::KeyPart;

constexpr const char* unretained_program_hint =
    "a program beside the document is run in place, and retained only if it is among `files`; "
    "--sources DIR names the document's folder, and accepts the program that is there";

cache::Surroundings::Sources folder_of_document(const VerifiedRun& run,
                                                const std::optional<Path>& named) {
    cache::Surroundings::Sources place = place_of_originals(run, named);
    place.folder = resolved_path(place.folder);
    return place;
}

bool is_program_beside_document(const KeyPart& part) {
    return part.kind == cache::part::program && part.name.find('/') != std::string::npos &&
           !part.name.starts_with('/');
}

const KeyPart* counterpart_in(const std::vector<KeyPart>& parts, const KeyPart& wanted) {
    const auto found = std::ranges::find_if(parts, [&](const KeyPart& part) {
        return part.kind == wanted.kind && part.name == wanted.name;
    });
    return found != parts.end() ? &*found : nullptr;
}

/// Another build of the plugin may have other fields, and relies on its schema as the first did.
json::object parameters_for(const registry::Route& route, const CaseRecords& records) {
    json::value parameters = records.parameters;
    if (route.schema() == nullptr) {
        return std::move(parameters.get_object());
    }

    const std::vector<registry::Violation> violations =
        route.schema()->conform(parameters).violations;
    if (!violations.empty()) {
        throw Error(
            "PARAMETERS_REFUSED",
            fmt::format("the installed {} refuses the recorded parameters at '{}': {}",
                        route.name(), violations.front().pointer, violations.front().message),
            "--plugin-path can name the plugin that made the run");
    }
    return std::move(parameters.get_object());
}

/// Only the key's parts record the lists that had no file.
std::vector<std::string> empty_directories_of(const evidence::Trace& trace) {
    std::vector<std::string> directories;
    for (const KeyPart& part : trace.cache->parts) {
        if (part.kind == cache::part::input && !Digest::parse(part.value.substr(0, 64))) {
            directories.push_back(part.name);
        }
    }

    // The worker makes them, and a run may come from anyone.
    const auto outside = std::ranges::find_if_not(directories, is_inner_path);
    if (outside != directories.end()) {
        throw Error("INVALID_RECORD",
                    fmt::format("the input '{}' is not a name in the step's directory", *outside));
    }
    return directories;
}

void note_changed_programs(const std::vector<KeyPart>& recorded, const std::vector<KeyPart>& now,
                           std::vector<std::string>& drift) {
    const auto is_found_afresh = [](const KeyPart& part) {
        return part.kind == cache::part::plugin || part.kind == cache::part::application ||
               part.kind == cache::part::application_version || part.kind == cache::part::program;
    };

    for (const KeyPart& before : recorded) {
        if (!is_found_afresh(before)) {
            continue;
        }
        const KeyPart* after = counterpart_in(now, before);
        if (after == nullptr) {
            drift.push_back(fmt::format("the {} {} has gone", before.kind, before.name));
        } else if (after->value != before.value) {
            drift.push_back(cache::explain_difference({before}, {*after}, {}).front());
        }
    }
}

}  // namespace

RecordedSteps::RecordedSteps(const Host& host, const VerifiedRun& run,
                             const std::optional<Path>& sources, parallel::WorkerPool& workers)
    : host_(host),
      run_(run),
      has_named_folder_(sources.has_value()),
      workers_(workers),
      recorded_facts_(run.provenance.facts.begin(), run.provenance.facts.end()),
      surroundings_(folder_of_document(run, sources),
                    {.registry = &host.registry(),
                     .applications = host.applications(),
                     .can_observe = [] { return true; }},
                    memo_),
      read_sets_(surroundings_),
      originals_(folder_of_document(run, sources), Reach::anywhere),
      keyer_(surroundings_, applications_, facts_) {}

void RecordedSteps::find_applications(const std::vector<const CaseRecords*>& cases) {
    std::set<const registry::Route*> routes;
    for (const CaseRecords* records : cases) {
        routes.insert(host_.registry().find(records->trace.route));
    }
    routes.erase(nullptr);

    for (const registry::Route* route : routes) {
        if (auto application = measure_application(host_, *route, memo_, workers_)) {
            applications_[route] = std::move(*application);
        }
    }
}

RebuiltStep RecordedSteps::rebuild(const CaseRecords& records) {
    const evidence::Trace& trace = records.trace;
    const evidence::PolicyRecord& policy = *trace.policy;
    const registry::Route& route = host_.registry().require(trace.route);
    const workflow::Node node{.route = &route, .directory = folder_of_node(trace)};
    workflow::Policy with_secrets;
    with_secrets.secrets = policy.secrets;
    parallel::require_secrets(with_secrets);

    RebuiltStep rebuilt{.job = {.address = parallel::address_of(route),
                                .parameters = parameters_for(route, records),
                                .inputs = job_inputs(records),
                                .directories = empty_directories_of(trace),
                                .folder = surroundings_.folder(),
                                .node_folder = surroundings_.folder() / node.directory,
                                .secrets = policy.secrets,
                                .cpus = policy.resources.cpus,
                                .tasks = policy.resources.tasks}};
    runtime::AttemptJob& job = rebuilt.job;
    if (policy.timeout_seconds) {
        job.timeout_ms = std::llround(1000 * *policy.timeout_seconds);
    }

    // With no locations the adaptor looks for no further sources: the run has them all.
    workflow::Step step;
    SourcesRequest question{.parameters = job.parameters};
    for (const runtime::JobInput& input : job.inputs) {
        step.inputs.push_back({.name = input.name});
        question.inputs.push_back({.name = input.name});
    }
    step.inspection = workers_.inspect(route, {&question, 1}).front();
    if (!step.inspection->faults.empty()) {
        throw Error(step.inspection->faults);
    }

    const cache::KeyedStep keyed = find_programs(node, step, trace);
    job.programs = keyed.programs;
    job.has_own_path = step.inspection->search_path.has_value();
    if (keyed.application != nullptr) {
        job.application = keyed.application->record.name;
    }

    note_changed_programs(trace.cache->parts, keyed.parts, rebuilt.drift);
    pass_variables(policy, rebuilt);
    note_changed_files(trace, rebuilt.drift);
    return rebuilt;
}

void RecordedSteps::forget_lookups() {
    keyer_.forget_lookups();
    read_sets_.forget_answers();
}

std::vector<runtime::JobInput> RecordedSteps::job_inputs(const CaseRecords& records) {
    const Path retained =
        run_.directory / evidence::node_path(records.trace.node_id) / evidence::node_file::inputs;

    std::vector<runtime::JobInput> inputs;
    for (const evidence::InputRecord& input : records.inputs) {
        if (input.path) {
            inputs.push_back({{input.name, retained / *input.path, input.source}, false});
            continue;
        }
        if (auto fault = originals_.compare(input, "it was given with `retain: false`")) {
            throw Error(std::move(*fault));
        }
        inputs.push_back({{input.name, originals_.locate(*input.source), input.source}, true});
    }
    return inputs;
}

/// It matters only for programs beside a nested document, so it is where the run found those.
std::string RecordedSteps::folder_of_node(const evidence::Trace& trace) const {
    const auto program = std::ranges::find_if(trace.cache->parts, is_program_beside_document);
    const bool is_nested = trace.node.find('.') != std::string::npos;
    if (!is_nested || program == trace.cache->parts.end()) {
        return ".";
    }

    std::string_view word = program->name;
    while (word.starts_with("./")) {
        word.remove_prefix(2);
    }
    for (const evidence::DocumentRecord& document : run_.provenance.documents) {
        std::string folder = Path(document.source).parent_path().string();
        const std::string place = fmt::format("{}/{}", folder, word);
        if (recorded_facts_.contains({evidence::FactKind::file, place, program->value})) {
            return folder;
        }
    }
    return ".";
}

cache::KeyedStep RecordedSteps::find_programs(const workflow::Node& node,
                                              const workflow::Step& step,
                                              const evidence::Trace& trace) {
    const std::vector<KeyPart>& recorded = trace.cache->parts;

    cache::KeyedStep keyed;
    try {
        keyed = keyer_.key(node, step, {});
    } catch (Error& error) {
        Fault& fault = error.faults().front();
        if (fault.code == "PROGRAM_MISSING" &&
            std::ranges::any_of(recorded, is_program_beside_document)) {
            fault.hint = unretained_program_hint;
        }
        throw;
    }

    // Beside an export lies whatever happens to be there, which must not be run unasked.
    for (const KeyPart& part : keyed.parts) {
        const bool is_as_recorded = std::ranges::find(recorded, part) != recorded.end();
        if (is_program_beside_document(part) && !is_as_recorded && !has_named_folder_) {
            throw Error("PROGRAM_CHANGED",
                        fmt::format("{} is not the program that the run used",
                                    keyed.programs.at(part.name).string()),
                        unretained_program_hint);
        }
    }
    return keyed;
}

void RecordedSteps::pass_variables(const evidence::PolicyRecord& policy, RebuiltStep& step) const {
    const auto pass_todays = [&](const std::string& name, const std::string& recorded) {
        step.job.passed_variables.push_back(name);

        const std::optional<std::string> value = cache::environment_value(name);
        if (!value) {
            step.drift.push_back(fmt::format("the variable {} is no longer set", name));
        } else if (runtime::Secrets(policy.secrets).masked(*value) != recorded) {
            step.drift.push_back(fmt::format("the variable {} has changed", name));
        }
    };

    // A record is not the value if a secret was masked in it. The path of the libraries belongs
    // to the machine, as PATH does.
    for (const auto& [name, value] : policy.inherit_env) {
        const evidence::Fact exact{evidence::FactKind::variable, name, Digest::of(value).hex()};
        if (name != "LD_LIBRARY_PATH" && recorded_facts_.contains(exact)) {
            step.job.variables[name] = value;
        } else {
            pass_todays(name, value);
        }
    }
    for (const auto& [name, value] : policy.pass_env) {
        pass_todays(name, value);
    }
}

void RecordedSteps::note_changed_files(const evidence::Trace& trace,
                                       std::vector<std::string>& drift) {
    for (const KeyPart& part : trace.cache->parts) {
        if (part.kind != cache::part::dependency || !Digest::parse(part.value.substr(0, 64))) {
            continue;
        }
        const evidence::Fact fact{evidence::FactKind::file, part.name, part.value};
        const std::string now = surroundings_.answer(fact.kind, fact.subject);
        if (now != fact.answer && now != "directory") {
            drift.push_back(cache::describe_change(fact, now));
        }
    }

    if (trace.observation && trace.observation->reads) {
        const Digest& digest = *trace.observation->reads;
        const cache::SharedReads reads =
            read_sets_.load(run_.directory / evidence::read_set_path(digest), digest);
        std::ranges::move(read_sets_.changes(*reads), std::back_inserter(drift));

        // A compute node's own files rerun nothing, but this machine's stand in for them now.
        if (reads->set.node_local) {
            const cache::SharedReads own = read_sets_.intern({.reads = *reads->set.node_local});
            std::ranges::move(read_sets_.changes(*own), std::back_inserter(drift));
        }
    }
}

}  // namespace tenon::host
