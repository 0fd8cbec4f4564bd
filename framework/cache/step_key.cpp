#include "tenon/cache/step_key.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tenon/cache/volatile_paths.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cache {
namespace {

/// Every step gets it, and it decides which libraries are loaded.
constexpr const char* library_path_variable = "LD_LIBRARY_PATH";

/// These only give things names. Any other map may hold edits that an adaptor makes in turn.
constexpr std::array<std::string_view, 4> unordered_fields = {"env", "files", "outputs",
                                                              "parameters"};

void add_parameters(const json::object& parameters, KeyParts& parts) {
    parts.add_members(part::parameter, "", parameters);
    for (const json::key_value_pair& field : parameters) {
        if (std::ranges::count(unordered_fields, std::string_view(field.key())) == 0) {
            parts.add_order(field.key(), field.value());
        }
    }
}

/// Whether the word names one of the step's own files, or something inside one.
bool names_staged_file(const workflow::Step& step, std::string_view word) {
    while (word.starts_with("./")) {
        word.remove_prefix(2);
    }
    return std::ranges::any_of(
        step.inputs, [&](const workflow::Input& input) { return is_within(word, input.name); });
}

bool names_application(const workflow::Node& node, const std::string& word) {
    const auto& application = node.route->description().application;
    return application && application->name == word;
}

/// A relative program as a path from the top document's folder.
std::string beside_document(const workflow::Node& node, std::string_view word) {
    while (word.starts_with("./")) {
        word.remove_prefix(2);
    }
    return node.directory == "." ? std::string(word) : fmt::format("{}/{}", node.directory, word);
}

Fault missing_program(const std::string& word, const Path& beside) {
    Fault fault{.code = "PROGRAM_MISSING"};
    if (word.find(' ') != std::string::npos && !status_of(beside).exists()) {
        fault.message = fmt::format("there is no program '{}'", word);
        fault.hint = "give each argument as an item of its own, or write the line under `shell`";
    } else if (word.find('/') == std::string::npos) {
        fault.message = fmt::format("the program '{}' is not on PATH", word);
        fault.hint = status_of(beside).is_file()
                         ? fmt::format("to run the one beside the document, write ./{}", word)
                         : "install it, or give its path";
    } else if (status_of(beside).is_file()) {
        fault.message = fmt::format("the program '{}' is not executable", word);
        fault.hint = "make it so with `chmod +x`, or name its interpreter first";
    } else {
        fault.message = fmt::format("there is no program '{}'", word);
        fault.hint = "a relative program is looked for among `files`, then beside the document";
    }
    return fault;
}

std::string reason_not_to_cache(const workflow::Node& node, const workflow::Step& step) {
    if (!node.route->description().schema) {
        return "its route has no schema, so it is never cached";
    }
    if (step.policy.cache) {
        return *step.policy.cache ? "" : "its node has `cache: false`";
    }
    const bool has_results = !step.inspection->outputs.empty() || step.inspection->has_values;
    return has_results ? "" : "it has no outputs and no values, so it runs every time";
}

bool holds_a_secret(const std::string& text, const workflow::Policy& policy) {
    return std::ranges::any_of(policy.secrets, [&](const std::string& name) {
        const std::string secret(trimmed(environment_value(name).value_or("")));
        return !secret.empty() && text.find(secret) != std::string::npos;
    });
}

}  // namespace

StepKeyer::StepKeyer(const Surroundings& surroundings, const Applications& applications,
                     FactSheet& facts)
    : surroundings_(surroundings), applications_(applications), facts_(facts) {}

KeyedStep StepKeyer::key(const workflow::Node& node, const workflow::Step& step,
                         const std::vector<evidence::InputRecord>& inputs) {
    KeyedStep keyed{.uncached_because = reason_not_to_cache(node, step)};
    KeyParts parts;

    parts.add(part::plugin, node.route->name(), node.route->plugin().sha256.hex());
    add_parameters(step.parameters, parts);
    parts.add_members(part::axis, "", step.each);
    for (const evidence::InputRecord& input : inputs) {
        parts.add(part::input, input.name, content_answer(input));
    }
    for (const std::string& directory : step.directories) {
        parts.add(part::input, directory, "an empty directory");
    }
    for (const Path& absent : step.inspection->found.absent) {
        facts_.note(
            {FactKind::presence, surroundings_.subject_of(absent.string()), missing_answer});
    }

    add_application(*node.route, keyed, parts);
    add_programs(node, step, keyed, parts);
    add_variables(step.policy, keyed, parts);
    add_dependencies(step.policy, keyed, parts);

    keyed.parts = parts.take();
    keyed.key = key_of(keyed.parts);
    return keyed;
}

std::map<std::string, Path> StepKeyer::find_programs(const workflow::Node& node,
                                                     const workflow::Step& step) {
    std::map<std::string, Path> programs;
    for (const std::string& word : step.inspection->required_programs) {
        if (names_application(node, word) || names_staged_file(step, word)) {
            continue;
        }
        std::optional<Path> program = find_word(node, step, word);
        if (!program) {
            // An earlier step may have had it built where nothing observes, as in a container.
            forget_lookups();
            program = find_word(node, step, word);
        }
        if (!program) {
            const bool is_absolute = word.starts_with('/');
            throw Error(missing_program(
                word, surroundings_.locate(is_absolute ? word : beside_document(node, word))));
        }
        programs[word] = std::move(*program);
    }

    for (const std::string& word : step.inspection->possible_programs) {
        const bool is_staged = word.find('/') != std::string::npos && names_staged_file(step, word);
        if (is_staged || names_application(node, word) || is_volatile_system_path(word)) {
            continue;
        }
        if (std::optional<Path> program = find_word(node, step, word)) {
            programs[word] = std::move(*program);
        }
    }
    return programs;
}

void StepKeyer::note_programs(const workflow::Node& node, const workflow::Step& step) {
    for (const auto& [word, path] : find_programs(node, step)) {
        std::unique_lock guard(mutex_);
        if (noted_programs_.insert(path.string()).second) {
            guard.unlock();
            facts_.note(surroundings_.ask(FactKind::file, surroundings_.subject_of(path.string())));
        }
    }
}

void StepKeyer::note_route(const registry::Route& route) {
    facts_.note(surroundings_.ask(FactKind::plugin, route.name()));
    facts_.note(surroundings_.ask(FactKind::variable, library_path_variable));
    if (const auto found = applications_.find(&route); found != applications_.end()) {
        facts_.note({FactKind::application, route.name(), found->second.file.answer});
    }
}

void StepKeyer::forget_lookups() {
    const std::lock_guard guard(mutex_);
    lookups_.clear();
}

std::optional<Path> StepKeyer::find_word(const workflow::Node& node, const workflow::Step& step,
                                         const std::string& word) {
    const bool is_bare = word.find('/') == std::string::npos;
    const std::optional<std::string>& own_path = step.inspection->search_path;

    // A path has a slash and a bare name has none, so they cannot be taken for each other.
    std::string wanted = word;
    if (!is_bare && !word.starts_with('/')) {
        wanted = surroundings_.locate(beside_document(node, word)).string();
    }
    const std::string question = is_bare && own_path ? *own_path + '\0' + word : wanted;

    const std::lock_guard guard(mutex_);
    auto found = lookups_.find(question);
    if (found == lookups_.end()) {
        found = lookups_.emplace(question, look_up(wanted, own_path)).first;
    }
    return found->second;
}

std::optional<Path> StepKeyer::look_up(const std::string& word,
                                       const std::optional<std::string>& path) {
    std::vector<std::string> subjects;
    if (word.starts_with('/') || !path) {
        subjects.push_back(word);
    } else {
        for (const std::string& directory : search_directories(*path)) {
            subjects.push_back(fmt::format("{}/{}", directory, word));
        }
    }

    for (std::string& subject : subjects) {
        // A path keeps a slash, which tells it from a name to find on PATH.
        if (subject.starts_with('/')) {
            subject = surroundings_.subject_of(subject);
            subject.insert(0, subject.starts_with('/') ? "" : "./");
        }

        const Fact fact = surroundings_.ask(FactKind::program, subject);
        facts_.note(fact);
        if (fact.answer != missing_answer) {
            return surroundings_.locate(fact.answer);
        }
    }
    return std::nullopt;
}

void StepKeyer::add_application(const registry::Route& route, KeyedStep& keyed, KeyParts& parts) {
    if (!route.description().application) {
        return;
    }
    const auto found = applications_.find(&route);
    if (found == applications_.end()) {
        throw Error(missing_application(route, surroundings_.plugins().applications));
    }

    const Application& application = found->second;
    const evidence::ApplicationRecord& record = application.record;
    parts.add(part::application, record.name, record.sha256.hex());
    parts.add(part::application_version, record.name, record.version.value_or("unknown"));

    keyed.application = &application;
    keyed.used_in_place.push_back(application.file);
}

void StepKeyer::add_programs(const workflow::Node& node, const workflow::Step& step,
                             KeyedStep& keyed, KeyParts& parts) {
    keyed.programs = find_programs(node, step);
    for (const auto& [word, path] : keyed.programs) {
        Fact fact = surroundings_.ask(FactKind::file, surroundings_.subject_of(path.string()));
        parts.add(part::program, word, fact.answer);
        keyed.used_in_place.push_back(fact);
        facts_.note(std::move(fact));
    }
    if (keyed.application != nullptr) {
        keyed.programs[keyed.application->record.name] = keyed.application->path;
    }
}

void StepKeyer::add_variables(const workflow::Policy& policy, KeyedStep& keyed, KeyParts& parts) {
    const auto inherit = [&](const std::string& name) {
        if (std::optional<std::string> value = environment_value(name)) {
            // The parts are recorded, and a value may be built from a secret, as a URL can be.
            const bool is_secret = holds_a_secret(*value, policy);
            parts.add(part::variable, name, is_secret ? Digest::of(*value).hex() : *value);
            keyed.inherited[name] = std::move(*value);
        }
    };

    inherit(library_path_variable);
    for (const std::string& name : policy.inherit_env) {
        inherit(name);
        facts_.note(surroundings_.ask(FactKind::variable, name));
    }

    // Only that the step is given them, never what they hold.
    for (const auto* names : {&policy.pass_env, &policy.secrets}) {
        for (const std::string& name : *names) {
            parts.add(part::unkeyed_variable, name, "");
        }
    }
}

void StepKeyer::add_dependencies(const workflow::Policy& policy, KeyedStep& keyed,
                                 KeyParts& parts) {
    for (const std::string& path : policy.depends) {
        if (!status_of(surroundings_.locate(path)).exists()) {
            throw Error("MISSING_FILE",
                        fmt::format("`depends` names {}, which does not exist", path),
                        "paths are relative to the document");
        }

        // A part for each file, so that `why` can name the one that changed.
        const Content content = surroundings_.source_content(path);
        for (const Member& member : content.members) {
            const Content inner{.sha256 = member.sha256, .executable = member.executable};
            parts.add(part::dependency, path + '/' + member.path, content_answer(inner));
        }
        const bool is_file = content.kind == ContentKind::file;
        parts.add(part::dependency, path, is_file ? content_answer(content) : "a directory");

        keyed.used_in_place.push_back({FactKind::source, path, content_answer(content)});
        facts_.note(keyed.used_in_place.back());
    }
}

}  // namespace tenon::cache
