#include "tenon/host/promote.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include "tenon/evidence/clock.hpp"
#include "tenon/evidence/promotions.hpp"
#include "tenon/host/case_finder.hpp"
#include "tenon/host/promote/delivery.hpp"
#include "tenon/host/promote/destination_pattern.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::host {
namespace {

struct ChosenOutput {
    const evidence::IndexedOutput* indexed = nullptr;
    std::string own_name;
};

using ChosenOutputs = std::vector<ChosenOutput>;

/// As the step left it. The run keeps an output called index.json under another name.
std::string own_name_of(const CaseRecords& records, const std::string& output) {
    const auto record = std::ranges::find(records.outputs, output, &evidence::OutputRecord::name);
    return Path(record->declared_path).filename().string();
}

Fault not_promotable(const evidence::Trace& trace, const std::string& output) {
    const std::string cause = workflow::is_success(trace.status)
                                  ? fmt::format("has no output '{}'", output)
                                  : fmt::format("has the status '{}'", name_of(trace.status));
    return {.code = "NOT_PROMOTABLE",
            .message = fmt::format("the case '{}' {}, so it is not promoted", trace.node_id, cause),
            .node = trace.node_id};
}

[[noreturn]] void refuse_output_name(const PromoteRequest& request,
                                     const std::set<std::string>& names) {
    throw Error("BAD_USAGE", fmt::format("'{}' has no output '{}'", request.node, request.output),
                names.empty()
                    ? "it has none; for a nested workflow, name the node within it"
                    : choices_hint(request.output, {names.begin(), names.end()}, "it has"));
}

/// In case order. The cases that have none to give become warnings, unless all are such.
ChosenOutputs choose_outputs(const VerifiedRun& run, const PromoteRequest& request,
                             std::vector<Fault>& warnings) {
    std::unordered_map<std::string, const evidence::IndexedOutput*> by_case;
    for (std::string& id : find_cases(run.directory, request.node)) {
        by_case.emplace(std::move(id), nullptr);
    }

    std::set<std::string> names;
    for (const evidence::IndexedOutput& output : run.outputs) {
        if (const auto found = by_case.find(output.node_id); found != by_case.end()) {
            names.insert(output.name);
            found->second = output.name == request.output ? &output : found->second;
        }
    }

    ChosenOutputs chosen;
    std::vector<Fault> left_out;
    bool has_success = false;
    for (const CaseRecords& records : run.cases) {
        const auto found = by_case.find(records.trace.node_id);
        if (found == by_case.end()) {
            continue;
        }

        has_success = has_success || workflow::is_success(records.trace.status);
        if (found->second != nullptr && found->second->promotable) {
            chosen.push_back({found->second, own_name_of(records, request.output)});
        } else {
            left_out.push_back(not_promotable(records.trace, request.output));
        }
    }

    if (has_success && !names.contains(request.output)) {
        refuse_output_name(request, names);
    }
    if (chosen.empty()) {
        throw Error(std::move(left_out));
    }
    std::ranges::move(left_out, std::back_inserter(warnings));
    return chosen;
}

[[noreturn]] void refuse_collision(const evidence::IndexedOutput& first,
                                   const evidence::IndexedOutput& second, const Path& path) {
    std::string fields;
    for (const json::key_value_pair& axis : second.case_) {
        const json::value* other = first.case_.if_contains(axis.key());
        if (other == nullptr || *other != axis.value()) {
            fields +=
                fmt::format("{}{{{}}}", fields.empty() ? "" : ", ", std::string_view(axis.key()));
        }
    }
    throw Error(Fault{
        .code = "BAD_USAGE",
        .message = fmt::format("the cases '{}' and '{}' would both go to {}", first.node_id,
                               second.node_id, path.string()),
        .hint = fmt::format("they differ in {}: tell them apart in DEST, or name one case", fields),
        .path = path.string()});
}

/// From the pattern's base. All lie equally deep, so none can be within another.
std::vector<std::string> distinct_paths(const DestinationPattern& pattern,
                                        const ChosenOutputs& outputs) {
    std::vector<std::string> paths;
    std::unordered_map<std::string, const evidence::IndexedOutput*> taken;
    for (const auto& [output, own_name] : outputs) {
        paths.push_back(pattern.path_for(*output, own_name));

        const auto [first, is_new] = taken.emplace(paths.back(), output);
        if (!is_new) {
            refuse_collision(*first->second, *output, pattern.base() / paths.back());
        }
    }
    return paths;
}

/// What was copied, and what was there already without the ledger knowing, as after a kill.
std::vector<evidence::PromotedOutput> outputs_to_record(
    const std::vector<PromotedCase>& promoted, const std::string& environment,
    const std::vector<evidence::RecordedPromotion>& earlier) {
    using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
    const auto key_of = [](const evidence::PromotedOutput& one) {
        return Key(one.node_id, one.output, one.destination);
    };

    std::set<Key> recorded;
    for (const evidence::RecordedPromotion& promotion : earlier) {
        if (promotion.target_environment == environment) {
            std::ranges::transform(promotion.outputs, std::inserter(recorded, recorded.end()),
                                   key_of);
        }
    }

    std::vector<evidence::PromotedOutput> outputs;
    for (const PromotedCase& one : promoted) {
        if (one.copied || !recorded.contains(key_of(one))) {
            outputs.push_back(one);
        }
    }
    return outputs;
}

/// Returns the new record, if one was needed.
std::optional<Path> record_promotion(evidence::Amendment& amendment, const VerifiedRun& run,
                                     const std::vector<PromotedCase>& promoted,
                                     const std::string& environment) {
    // Read again under the lock, since somebody else may have promoted meanwhile.
    std::vector<evidence::RecordedPromotion> promotions = evidence::read_promotions(run.directory);

    evidence::Promotion promotion{.run_id = run.manifest.run_id,
                                  .seal = run.seal,
                                  .time = evidence::timestamp(evidence::now()),
                                  .source_environment = run.provenance.platform,
                                  .target_environment = environment,
                                  .outputs = outputs_to_record(promoted, environment, promotions)};

    std::optional<Path> record;
    if (!promotion.outputs.empty()) {
        evidence::commit_promotion(amendment, std::move(promotion), promotions);
        record = run.directory / promotions.back().path;
    }
    evidence::list_promotions(amendment, promotions);
    return record;
}

}  // namespace

Promoted promote(const Host& host, const PromoteRequest& request) {
    const DestinationPattern pattern(request.destination);
    if (find_invalid_utf8(request.environment) != std::string_view::npos) {
        throw Error("BAD_USAGE", "--environment: the name is not UTF-8");
    }

    const VerifiedRun run = require_verified(host, request.run);
    Promoted result{.run = run.directory, .warnings = run.warnings};
    const ChosenOutputs outputs = choose_outputs(run, request, result.warnings);
    const std::vector<std::string> paths = distinct_paths(pattern, outputs);

    Delivery delivery(run, pattern.base(), request.force);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        delivery.add(*outputs[i].indexed, paths[i]);
    }

    // Taken first, so that nothing is copied out of a run that could not record it, and so that of
    // two equal calls the second finds the first one's files.
    evidence::Amendment amendment(run.directory);
    delivery.survey();
    delivery.copy();

    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Path destination = pattern.base() / paths[i];
        result.promoted.push_back({evidence::promoted_to(destination.string(), *outputs[i].indexed),
                                   delivery.is_wanting(i)});
    }
    result.record = record_promotion(amendment, run, result.promoted, request.environment);
    amendment.finish();
    return result;
}

}  // namespace tenon::host
