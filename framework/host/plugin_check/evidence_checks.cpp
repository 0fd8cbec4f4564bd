#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/host/plugin_check/checks.hpp"
#include "tenon/host/route_report.hpp"
#include "tenon/host/verify.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/store/reader.hpp"

namespace tenon::host::conformance {
namespace {

struct Damage {
    const char* name;
    void (*apply)(std::string& bytes);
};

constexpr std::array<Damage, 3> damages = {{
    {"cut in half", [](std::string& bytes) { bytes.resize(bytes.size() / 2); }},
    {"empty", [](std::string& bytes) { bytes.clear(); }},
    {"overwritten", [](std::string& bytes) { std::ranges::fill(bytes, '\xff'); }},
}};

void require_snapshot(const Trial& trial, const store::Snapshot& snapshot, bool expanded) {
    const store::Capture offered = route_schema(trial.host(), trial.route().name(), expanded);
    if (*snapshot.bytes != canonical_json(offered.schema)) {
        trial.fail(fmt::format("the run retained another {} schema than the route offers",
                               expanded ? "expanded" : "authored"),
                   {});
    }
}

/// Copies an output to its declared path below `copy`, damaging the files at or below `victim`.
void copy_with_damage(const OutputFile& output, const Path& copy, const std::string& victim,
                      const Damage& damage) {
    const auto copy_one = [&](const Path& from, const std::string& path) {
        std::string bytes = read_file(from);
        if (is_within(path, victim)) {
            damage.apply(bytes);
        }

        // An output may lie inside another.
        if (!is_present(copy / path)) {
            make_directories((copy / path).parent_path());
            write_new_file(copy / path, bytes);
        }
    };

    if (!status_of(output.location).is_directory()) {
        copy_one(output.location, output.path);
        return;
    }

    make_directories(copy / output.path);
    for (const DirectoryEntry& entry : list_below(output.location)) {
        if (entry.type == FileType::file) {
            copy_one(output.location / entry.name, output.path + '/' + entry.name);
        } else {
            make_directories(copy / output.path / entry.name);
        }
    }
}

/// Whether "check" refuses the case once that output is damaged.
bool notices(Trial& trial, CheckRequest evidence, const OutputFile& victim, const Damage& damage) {
    const Path copy = trial.folder() / ".damaged";
    for (OutputFile& output : evidence.outputs) {
        copy_with_damage(output, copy, victim.path, damage);
        output.location = copy / output.path;
    }

    std::string reply;
    std::optional<Fault> refusal;
    try {
        reply = trial.call("check", message_text(evidence));
    } catch (const Error& error) {
        refusal = error.fault();
    }
    remove_tree(copy);

    if (refusal && parallel::is_plugin_failure(*refusal)) {
        trial.fail(fmt::format("when the output '{}' is {}, {}", victim.name, damage.name,
                               refusal->message),
                   "an application may leave any bytes, so `check` must survive them");
    }
    return refusal || !std::ranges::all_of(parse_record<Verdict>(reply).checks, &Check::passed);
}

}  // namespace

std::string check_snapshot(Trial& trial) {
    if (trial.route().schema() == nullptr) {
        trial.fail("it has no schema for a run to retain", {});
    }

    const std::string reference(store::reference_name);
    store::Reader reader;

    const store::Snapshot of_run = reader.read(*trial.run() / reference);
    if (of_run.reference.document_version == trial.route().name()) {
        require_snapshot(trial, of_run, false);
    }
    for (const TriedCase& tried : trial.cases()) {
        const Path directory = *trial.run() / evidence::node_path(tried.id);
        require_snapshot(trial, reader.read(directory / reference), true);
    }
    return {};
}

std::string check_verification(Trial& trial) {
    Verification verification = verify(trial.host(), *trial.run(), {.strict = true});
    if (!verification.verified) {
        throw Error(std::move(verification.faults));
    }
    return {};
}

std::string check_damaged_outputs(Trial& trial) {
    const CheckRequest& evidence = trial.cases().front().evidence;
    if (evidence.outputs.empty()) {
        return "the example has no output to damage";
    }

    std::vector<std::string> unjudged;
    for (const OutputFile& output : evidence.outputs) {
        const auto is_noticed = [&](const Damage& damage) {
            return notices(trial, evidence, output, damage);
        };
        if (std::ranges::count_if(damages, is_noticed) == 0) {
            unjudged.push_back('\'' + output.name + '\'');
        }
    }

    if (unjudged.size() == evidence.outputs.size()) {
        trial.fail("`check` passes whichever output is cut in half, emptied or overwritten",
                   "read the outputs there: many applications exit with 0 when they have failed");
    }
    return unjudged.empty()
               ? std::string()
               : fmt::format("`check` notices no damage to {}", fmt::join(unjudged, ", "));
}

std::string check_retained_inputs(Trial& trial) {
    constexpr const char* hook = "retainedInputs";
    constexpr const char* hint =
        "a run then needs the originals to verify; in C++, use tenon::digest_retained_inputs";

    const auto has_sources = [](const TriedCase& tried) { return !tried.sources.empty(); };
    if (!trial.route().has_hook(hook)) {
        if (std::ranges::any_of(trial.cases(), has_sources)) {
            trial.fail("it takes sources, and has no retainedInputs hook", hint);
        }
        return "there is no such hook, and the example has no source that would need it";
    }

    for (const TriedCase& tried : trial.cases()) {
        const auto vouched =
            parse_record<RetainedInputs>(trial.call(hook, message_text(tried.evidence))).sources;

        for (const auto& [source, sha256] : tried.sources) {
            if (!vouched.contains(source)) {
                trial.fail(fmt::format("retainedInputs leaves out {}", source), hint);
            }
        }
        if (vouched != tried.sources) {
            trial.fail("retainedInputs gives a source or a digest that the run did not record",
                       hint);
        }
    }
    return {};
}

}  // namespace tenon::host::conformance
