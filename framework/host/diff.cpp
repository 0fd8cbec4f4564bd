#include "tenon/host/diff.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>

#include <fmt/format.h>

#include "tenon/cache/key.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/sdk/parallel.hpp"

namespace tenon::host {
namespace {

/// A fault names its file from the run, which does not tell which of two runs is damaged.
VerifiedRun intact_or_named(const Path& run) {
    try {
        return require_intact(run);
    } catch (Error& error) {
        for (Fault& fault : error.faults()) {
            if (fault.code != "NOT_A_RUN" && !fault.path.starts_with('/')) {
                fault.message = fmt::format("in {}: {}", run.string(), fault.message);
                fault.path = (run / fault.path).string();
            }
        }
        throw;
    }
}

ComparedRun heading_of(const VerifiedRun& run) {
    return {run.directory, run.manifest.run_id, run.seal, run.manifest.status, run.manifest.counts};
}

using DigestsByName = std::map<std::string, std::set<std::string>>;

json::value one_or_all(const std::set<std::string>& digests) {
    return digests.size() == 1 ? json::value(*digests.begin())
                               : json::value(json::array(digests.begin(), digests.end()));
}

// Each of these gives one side of a comparison, by name.

json::object authored_of(const VerifiedRun& run) {
    return evidence::read_record_file<json::object>(run.directory / evidence::run_file::authored);
}

json::object sources_of(const VerifiedRun& run) {
    json::object sources;
    const std::vector<evidence::DocumentRecord>& documents = run.provenance.documents;
    for (std::size_t i = 1; i < documents.size(); ++i) {
        sources[documents[i].source] = documents[i].sha256.hex();
    }
    for (const evidence::Fact& fact : run.provenance.facts) {
        if (fact.kind == evidence::FactKind::source) {
            sources[fact.subject] = fact.answer;
        }
    }
    return sources;
}

json::object programs_of(const VerifiedRun& run) {
    json::object programs{{"tenon", run.provenance.generator.version}};
    for (const evidence::AdaptorRecord& adaptor : run.provenance.adapters) {
        programs["plugin of " + adaptor.route] = {{"version", adaptor.plugin.version},
                                                  {"sha256", adaptor.plugin.sha256.hex()}};
        if (const auto& application = adaptor.application) {
            programs["application " + application->name] = {
                {"version", application->version.value_or("unknown")},
                {"sha256", application->sha256.hex()}};
        }
    }

    // Under nodes with their own PATH, one name may stand for several programs.
    DigestsByName digests;
    for (const CaseRecords& records : run.cases) {
        if (!records.trace.cache) {
            continue;
        }
        for (const evidence::KeyPart& part : records.trace.cache->parts) {
            if (part.kind == cache::part::program) {
                digests[part.name].insert(part.value);
            }
        }
    }
    for (const auto& [name, found] : digests) {
        programs[fmt::format("program {}", name)] = one_or_all(found);
    }
    return programs;
}

json::object environment_of(const VerifiedRun& run) {
    json::object variables;
    for (const CaseRecords& records : run.cases) {
        if (const auto& policy = records.trace.policy) {
            for (const auto* passed : {&policy->inherit_env, &policy->pass_env}) {
                for (const auto& [name, value] : *passed) {
                    variables.emplace(name, value);
                }
            }
        }
    }
    return {{"platform", run.provenance.platform}, {"variables", std::move(variables)}};
}

json::object options_of(const VerifiedRun& run) {
    json::object options = parse_record<json::object>(message_text(run.manifest.policy));
    options["cache"] = name_of(run.manifest.cache_mode);
    return options;
}

json::object files_read_by(const VerifiedRun& run) {
    // Each compute node may have another file at one path.
    DigestsByName digests;
    for (const Digest& digest : run.provenance.read_sets) {
        const Path path = run.directory / evidence::read_set_path(digest);
        auto set = evidence::read_record_file<evidence::ReadSet>(path);
        if (set.node_local) {
            set.reads.insert(set.reads.end(), set.node_local->begin(), set.node_local->end());
        }

        for (const evidence::Fact& read : set.reads) {
            if (read.kind == evidence::FactKind::file) {
                digests[read.subject].insert(read.answer);
            }
        }
    }

    json::object files;
    for (const auto& [path, found] : digests) {
        files[path] = one_or_all(found);
    }
    return files;
}

/// What only one run used follows from a change that is listed elsewhere.
std::vector<Change> only_those_of_both(std::vector<Change> changes) {
    std::erase_if(changes, [](const Change& change) { return !change.before || !change.after; });
    return changes;
}

void compare_causes(const VerifiedRun& a, const VerifiedRun& b, RunDiff& found) {
    const auto compare = [&](json::object (*side_of)(const VerifiedRun&)) {
        return compare_members(side_of(a), side_of(b));
    };

    found.document = compare(authored_of);
    const Digest& text_before = a.manifest.fingerprints.graph;
    const Digest& text_after = b.manifest.fingerprints.graph;
    if (found.document.empty() && text_before != text_after) {
        found.document.push_back({.name = "(comments or layout)",
                                  .before = json::value(text_before.hex()),
                                  .after = json::value(text_after.hex())});
    }

    found.inputs = compare_members(a.manifest.inputs, b.manifest.inputs);
    found.sources = compare(sources_of);
    found.programs = only_those_of_both(compare(programs_of));
    found.environment = compare(environment_of);
    found.options = compare(options_of);
    if (a.provenance.read_sets != b.provenance.read_sets) {
        found.reads = only_those_of_both(compare(files_read_by));
    }
}

LoneCase lone_case(const evidence::Trace& trace) {
    return {trace.node, trace.node_id, trace.status};
}

void compare_all_cases(const VerifiedRun& a, const VerifiedRun& b, double tolerance,
                       RunDiff& found) {
    std::unordered_map<std::string_view, const CaseRecords*> unmatched;
    for (const CaseRecords& before : a.cases) {
        unmatched[before.trace.node_id] = &before;
    }

    for (const CaseRecords& after : b.cases) {
        const auto match = unmatched.extract(after.trace.node_id);
        if (!match) {
            found.added.push_back(lone_case(after.trace));
            continue;
        }

        const std::string folder = evidence::node_path(after.trace.node_id);
        CaseChanges changes = compare_cases({*match.mapped(), a.directory / folder},
                                            {after, b.directory / folder}, tolerance);
        if (changes.empty()) {
            ++found.unchanged;
        } else {
            found.changed.push_back(std::move(changes));
        }
    }

    for (const CaseRecords& before : a.cases) {
        if (unmatched.contains(before.trace.node_id)) {
            found.removed.push_back(lone_case(before.trace));
        }
    }
}

void conclude_diff(RunDiff& found) {
    found.same_results = found.added.empty() && found.removed.empty() &&
                         std::ranges::none_of(found.changed, &CaseChanges::has_other_results);

    const std::array causes = {&found.document, &found.inputs,      &found.sources,
                               &found.programs, &found.environment, &found.reads};
    found.identical = found.same_results && found.changed.empty() &&
                      std::ranges::all_of(causes, [](const auto* list) { return list->empty(); });
}

}  // namespace

RunDiff diff(const Path& a, const Path& b, double tolerance) {
    const std::array paths = {a, b};
    std::array<VerifiedRun, 2> runs;
    parallel_for(runs.size(), allowed_cpus(),
                 [&](std::size_t side) { runs[side] = intact_or_named(paths[side]); });

    RunDiff found{.a = heading_of(runs[0]), .b = heading_of(runs[1])};
    compare_causes(runs[0], runs[1], found);
    compare_all_cases(runs[0], runs[1], tolerance, found);
    conclude_diff(found);
    return found;
}

}  // namespace tenon::host
