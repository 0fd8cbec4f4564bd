#include "tenon/parallel/slurm/replies.hpp"

#include <algorithm>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::parallel::slurm {
namespace {

constexpr std::size_t longest_complaint = 600;

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
        return text.find(phrase) != std::string_view::npos;
    });
}

bool is_job_id(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Every breach of a policy gets the same sentence. A word before it, such as
/// QOSMaxWallDurationPerJobLimit, may say which it was.
bool says_queue_is_full(std::string_view err) {
    return mentions(err, {"MaxSubmit", "GrpSubmit", sbatch_waits, "temporarily una",
                          "Invalid job array specification"}) ||
           (mentions(err, {"job submit limit"}) && !mentions(err, {"QOSM", "QOSG", "Assoc"}));
}

}  // namespace

std::string CommandResult::complaint() const {
    std::string text;
    for (const std::string_view line : split_lines(trimmed(err))) {
        text += text.empty() ? "" : "; ";
        text += line;
    }
    if (text.empty()) {
        return was_cut_short ? "it gave no answer in time" : "it gave no reason";
    }
    return shortened(valid_utf8(text), longest_complaint);
}

bool QueuedTask::is_live() const {
    static const std::vector<std::string_view> final_states = {
        "BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
        "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
    return std::ranges::find(final_states, state) == final_states.end();
}

std::vector<QueuedTask> read_queue(std::string_view text, std::string_view prefix) {
    std::vector<QueuedTask> tasks;
    for (const std::string_view line : split_lines(text)) {
        std::vector<std::string_view> fields = split(line, '|');
        std::ranges::transform(fields, fields.begin(), trimmed);
        if (fields.size() < 6 || !is_job_id(fields[0]) || !fields.back().starts_with(prefix)) {
            continue;
        }

        const auto restarts = static_cast<int>(parse_double(fields[2]).value_or(0));
        tasks.push_back({.id = {std::string(fields[0]), std::string(fields[1]), restarts},
                         .state = std::string(fields[3]),
                         .reason = std::string(fields[4]),
                         .submission = std::string(fields.back().substr(prefix.size()))});
    }
    return tasks;
}

SubmitReply read_submit_reply(const CommandResult& result) {
    using Kind = SubmitReply::Kind;

    // A site's wrapper may print a banner, and a federation adds ";cluster".
    for (const std::string_view line : split_lines(result.out)) {
        const std::string_view id = trimmed(line.substr(0, line.find(';')));
        if (result.succeeded && is_job_id(id)) {
            return {Kind::accepted, std::string(id)};
        }
    }

    if (says_queue_is_full(result.err)) {
        return {Kind::full, result.complaint()};
    }
    const bool lost_contact = mentions(result.err, {"timed out", "Unable to contact", "Zero Bytes",
                                                    "onnection", "Unexpected message"});
    const bool is_unclear =
        result.succeeded || result.was_cut_short || lost_contact || trimmed(result.err).empty();
    return {is_unclear ? Kind::unclear : Kind::refused, result.complaint()};
}

PartitionLimits read_partition_limits(std::string_view text) {
    PartitionLimits limits;
    for (const std::string_view line : split_lines(text)) {
        const std::vector<std::string_view> fields = split(line, '|');
        const auto limit = fields.size() == 2 ? read_slurm_time(fields[1]) : std::nullopt;
        if (!limit) {
            continue;
        }

        std::string_view name = fields[0];
        if (name.ends_with('*')) {
            name.remove_suffix(1);
            limits[""] = *limit;
        }
        limits[std::string(name)] = *limit;
    }
    return limits;
}

std::optional<std::size_t> read_setting(std::string_view config, std::string_view name) {
    for (const std::string_view line : split_lines(config)) {
        const std::vector<std::string_view> sides = split(line, '=');
        if (sides.size() == 2 && trimmed(sides[0]) == name && is_job_id(trimmed(sides[1]))) {
            return static_cast<std::size_t>(*parse_double(trimmed(sides[1])));
        }
    }
    return std::nullopt;
}

}  // namespace tenon::parallel::slurm
