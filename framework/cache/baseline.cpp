#include "tenon/cache/baseline.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "tenon/evidence/history.hpp"
#include "tenon/evidence/read_record.hpp"
#include "tenon/evidence/run_records.hpp"

namespace tenon::cache {
namespace {

using evidence::InputRecord;

constexpr std::size_t most_runs_examined = 50;
constexpr std::size_t most_baseline_runs = 4;
constexpr std::size_t most_members_named = 5;

const InputRecord* input_named(const std::vector<InputRecord>& inputs, const std::string& name) {
    const auto found = std::ranges::find(inputs, name, &InputRecord::name);
    return found != inputs.end() ? &*found : nullptr;
}

/// The first few paths at which two directories differ.
std::vector<std::string> differing_members(const Content& before, const Content& after) {
    std::map<std::string_view, std::vector<const Member*>> versions;
    for (const Content* content : {&before, &after}) {
        for (const Member& member : content->members) {
            versions[member.path].push_back(&member);
        }
    }

    std::vector<std::string> paths;
    for (const auto& [path, found] : versions) {
        if ((found.size() == 1 || *found[0] != *found[1]) && paths.size() < most_members_named) {
            paths.emplace_back(path);
        }
    }
    return paths;
}

std::string input_detail(const Path& earlier_case, const InputRecord* input) {
    if (input == nullptr) {
        return {};
    }
    std::string detail = input->source ? *input->source
                                       : fmt::format("the output {} of {}", *input->source_output,
                                                     *input->source_node);

    if (input->kind == ContentKind::directory) {
        const auto index = evidence::read_record_if_sound<evidence::InputIndex>(
            earlier_case / evidence::node_file::input_index);
        if (const InputRecord* before = index ? input_named(index->inputs, input->name) : nullptr) {
            detail += fmt::format(", at {}", fmt::join(differing_members(*before, *input), ", "));
        }
    }
    return detail == input->name ? std::string() : fmt::format(" ({})", detail);
}

std::string explain_equal_key(const evidence::Trace& earlier) {
    if (earlier.cache->stored || earlier.cache->decision == evidence::CacheDecision::hit) {
        return "nothing has changed, but the cache no longer has its result";
    }
    if (earlier.outputs) {
        return "nothing has changed, but its last result was not stored";
    }
    return fmt::format("nothing has changed, but its last status was {}", name_of(earlier.status));
}

}  // namespace

Baseline::Baseline(const evidence::OutputRoot& root, const std::string& document,
                   const std::string& own_id) {
    for (const evidence::RunEntry& run : evidence::recent_runs(root, most_runs_examined)) {
        const auto manifest = evidence::read_record_if_sound<evidence::Manifest>(
            run.directory / evidence::run_file::manifest);
        if (manifest && manifest->document == document && run.id != own_id) {
            runs_.push_back(run.directory);
        }
        if (runs_.size() == most_baseline_runs) {
            break;
        }
    }
}

std::vector<std::string> Baseline::explain(const std::string& node_id,
                                           const std::vector<KeyPart>& parts,
                                           const std::vector<InputRecord>& inputs) const {
    for (const Path& run : runs_) {
        const Path earlier_case = run / evidence::node_path(node_id);
        const auto trace = evidence::read_record_if_sound<evidence::Trace>(
            earlier_case / evidence::node_file::trace);
        if (!trace || !trace->cache) {
            continue;
        }

        if (trace->cache->parts == parts) {
            return {explain_equal_key(*trace)};
        }
        return explain_difference(trace->cache->parts, parts, [&](const std::string& name) {
            return input_detail(earlier_case, input_named(inputs, name));
        });
    }
    return {runs_.empty() ? "there is no earlier result" : "it is a new case"};
}

}  // namespace tenon::cache
