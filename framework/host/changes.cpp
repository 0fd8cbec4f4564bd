#include "tenon/host/changes.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "tenon/cache/surroundings.hpp"
#include "tenon/evidence/layout.hpp"

namespace tenon::host {
namespace {

class TreeComparison {
public:
    explicit TreeComparison(double tolerance) : tolerance_(tolerance) {}

    void compare_maps(const std::string& prefix, const json::object& before,
                      const json::object& after) {
        for (const json::key_value_pair& member : before) {
            const json::value* other = after.if_contains(member.key());
            if (other == nullptr) {
                changes_.push_back(
                    {.name = name_in(prefix, member.key()), .before = member.value()});
            } else if (member.value() != *other) {
                compare_unequal(name_in(prefix, member.key()), member.value(), *other);
            }
        }

        for (const json::key_value_pair& member : after) {
            if (!before.contains(member.key())) {
                changes_.push_back(
                    {.name = name_in(prefix, member.key()), .after = member.value()});
            }
        }
    }

    std::vector<Change> take() { return std::move(changes_); }

private:
    static std::string name_in(const std::string& prefix, std::string_view key) {
        return prefix.empty() ? std::string(key) : fmt::format("{}.{}", prefix, key);
    }

    void compare_unequal(std::string name, const json::value& before, const json::value& after) {
        if (before.is_object() && after.is_object()) {
            compare_maps(name, before.get_object(), after.get_object());
        } else if (before.is_array() && after.is_array() &&
                   before.get_array().size() == after.get_array().size()) {
            compare_lists(name, before.get_array(), after.get_array());
        } else if (before.is_number() && after.is_number()) {
            compare_numbers(std::move(name), before, after);
        } else {
            changes_.push_back({.name = std::move(name), .before = before, .after = after});
        }
    }

    void compare_lists(const std::string& name, const json::array& before,
                       const json::array& after) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (before[i] != after[i]) {
                compare_unequal(fmt::format("{}[{}]", name, i), before[i], after[i]);
            }
        }
    }

    void compare_numbers(std::string name, const json::value& before, const json::value& after) {
        const double first = before.to_number<double>();
        const double second = after.to_number<double>();

        // Unequal integers may be equal as doubles, so no tolerance is not a tolerance of zero.
        const double allowed = tolerance_ * std::max(std::abs(first), std::abs(second));
        if (tolerance_ > 0 && std::abs(second - first) <= allowed) {
            return;
        }

        Change change{.name = std::move(name), .before = before, .after = after};
        if (const double relative = (second - first) / std::abs(first); std::isfinite(relative)) {
            change.relative = relative;
        }
        changes_.push_back(std::move(change));
    }

    double tolerance_;
    std::vector<Change> changes_;
};

json::object member_digests(const Content& directory) {
    json::object digests;
    for (const Member& member : directory.members) {
        const Content file{.sha256 = member.sha256, .executable = member.executable};
        digests[member.path] =
            member.kind == ContentKind::file ? cache::content_answer(file) : "a directory";
    }
    return digests;
}

/// `File` is the record of an input or of an output, which lies in `folder` of its case.
template <class File>
FileState state_of_file(const File& file, const PlacedCase& placed, const char* folder) {
    const std::optional<std::string> inner = file.path;
    return {.path = inner ? placed.directory / folder / *inner : Path(),
            .kind = file.kind,
            .size = file.size,
            .sha256 = file.sha256,
            .executable = file.executable};
}

template <class File>
std::vector<FileChange> compare_files(const PlacedCase& before, const PlacedCase& after,
                                      std::vector<File> CaseRecords::* files, const char* folder) {
    std::map<std::string_view, std::pair<const File*, const File*>> by_name;
    for (const File& file : before.records.*files) {
        by_name[file.name].first = &file;
    }
    for (const File& file : after.records.*files) {
        by_name[file.name].second = &file;
    }

    std::vector<FileChange> changes;
    for (const auto& [name, pair] : by_name) {
        const auto [first, second] = pair;
        const bool has_both = first != nullptr && second != nullptr;
        if (has_both && static_cast<const Content&>(*first) == *second) {
            continue;
        }

        FileChange& change = changes.emplace_back(FileChange{.name = std::string(name)});
        if (first != nullptr) {
            change.before = state_of_file(*first, before, folder);
        }
        if (second != nullptr) {
            change.after = state_of_file(*second, after, folder);
        }
        if (has_both && first->kind == second->kind) {
            change.members = compare_members(member_digests(*first), member_digests(*second));
        }
    }
    return changes;
}

/// Whether its values and outputs are known, as they are of a case that failed a requirement.
bool has_results(const evidence::Trace& trace) {
    return trace.outputs || workflow::is_success(trace.status) || !trace.values.empty();
}

/// Without the step's directory, which is another each time.
std::optional<std::string> cause_of_status(const evidence::Trace& trace) {
    if (trace.faults.empty()) {
        // The reasons of a case that was cancelled may only say why it was started.
        const bool is_explained =
            trace.status == evidence::Status::skipped && !trace.reasons.empty();
        return is_explained ? std::optional(trace.reasons.back()) : std::nullopt;
    }

    std::string cause = trace.faults.front().message;
    const std::string directory = trace.recorded_directory.value_or("");
    while (directory.size() > 1 && cause.find(directory) != std::string::npos) {
        cause.replace(cause.find(directory), directory.size(), ".");
    }
    return cause;
}

std::optional<StatusChange> compare_statuses(const evidence::Trace& before,
                                             const evidence::Trace& after) {
    if (workflow::is_success(before.status) && workflow::is_success(after.status)) {
        return std::nullopt;
    }

    StatusChange change{before.status, after.status, cause_of_status(before),
                        cause_of_status(after)};
    if (before.status != after.status) {
        return change;
    }

    // The message of an unmet requirement quotes the values, which are compared themselves.
    const bool has_own_cause = !before.faults.empty() || !after.faults.empty();
    const bool has_values = has_results(before) && has_results(after);
    const bool has_other_cause = has_own_cause && change.cause_before != change.cause_after;
    return has_other_cause && !has_values ? std::optional(std::move(change)) : std::nullopt;
}

}  // namespace

std::vector<Change> compare_members(const json::object& before, const json::object& after,
                                    double tolerance) {
    TreeComparison comparison(tolerance);
    comparison.compare_maps("", before, after);
    return comparison.take();
}

CaseChanges compare_cases(const PlacedCase& before, const PlacedCase& after, double tolerance) {
    const CaseRecords& first = before.records;
    const CaseRecords& second = after.records;
    CaseChanges changes{.node = first.trace.node,
                        .node_id = first.trace.node_id,
                        .status = compare_statuses(first.trace, second.trace)};

    if (first.parameters.is_object() && second.parameters.is_object()) {
        changes.parameters =
            compare_members(first.parameters.get_object(), second.parameters.get_object());
        changes.inputs =
            compare_files(before, after, &CaseRecords::inputs, evidence::node_file::inputs);
    }
    if (has_results(first.trace) && has_results(second.trace)) {
        changes.values = compare_members(first.trace.values, second.trace.values, tolerance);
        changes.outputs =
            compare_files(before, after, &CaseRecords::outputs, evidence::node_file::outputs);
    }
    return changes;
}

}  // namespace tenon::host
