#include "tenon/report/case_selection.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/report/case_details.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::report {

struct ShownLog {
    std::uint64_t size = 0;
    std::optional<std::string> tail;  ///< Absent if it is left out.
    bool cut = false;
};

BOOST_DESCRIBE_STRUCT(ShownLog, (), (size, tail, cut))

namespace {

constexpr std::size_t detail_budget = 16UL << 20;
constexpr std::uint64_t log_budget = 4UL << 20;
constexpr std::uint64_t longest_tail = 8192;
constexpr std::uint64_t shortest_tail = 256;

/// So many failed cases get the longest tails, however many other logs there are.
constexpr std::size_t failures_in_full = 50;

std::vector<std::size_t> by_importance(const std::vector<CaseEvidence>& cases) {
    std::map<std::pair<bool, std::string_view>, std::size_t> turns;
    std::vector<std::pair<bool, std::size_t>> ranks;
    ranks.reserve(cases.size());
    for (const CaseEvidence& entry : cases) {
        const bool is_sound = !entry.has_failed();
        ranks.emplace_back(is_sound, turns[{is_sound, entry.trace.node}]++);
    }

    std::vector<std::size_t> order(cases.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return ranks[index]; });
    return order;
}

/// The tail of each distinct log.
class LogTails {
public:
    /// Gives the log's number. Those that are added first are the last to be left out.
    int add(const CaseEvidence& entry, const char* name, const evidence::FileRecord& record,
            bool in_full) {
        const auto [found, is_new] =
            numbers_.try_emplace(record.sha256, static_cast<int>(logs_.size()));
        if (is_new) {
            logs_.push_back(
                {.path = entry.path_of(name), .in_full = in_full, .shown = {.size = record.size}});
        }
        return found->second;
    }

    /// Returns how many are left out.
    std::size_t read(const Path& run) {
        const std::size_t left_out = share_budget();
        parallel_for(logs_.size(), allowed_cpus(), [&](std::size_t i) {
            if (logs_[i].bytes_read > 0) {
                read_log(run, logs_[i]);
            }
        });
        return left_out;
    }

    std::string text_of(int number) const { return message_text(logs_[number].shown); }

private:
    struct Log {
        std::string path;
        bool in_full = false;
        std::uint64_t bytes_read = 0;
        ShownLog shown;
    };

    std::size_t share_budget() {
        std::size_t left_out = 0;
        std::uint64_t remaining = log_budget;
        for (std::size_t i = 0; i < logs_.size(); ++i) {
            Log& log = logs_[i];
            const std::uint64_t share =
                std::clamp(remaining / (logs_.size() - i), shortest_tail, longest_tail);
            const std::uint64_t bytes =
                std::min(log.shown.size, log.in_full ? longest_tail : share);
            if (bytes <= remaining) {
                log.bytes_read = bytes;
                remaining -= bytes;
            } else {
                ++left_out;
            }
        }
        return left_out;
    }

    static void read_log(const Path& run, Log& log) {
        std::string tail = read_tail(run / log.path, log.bytes_read);
        log.shown.cut = log.bytes_read < log.shown.size;

        // Half a line would mislead, unless it is most of what there is.
        const std::size_t line_end = tail.find('\n');
        if (log.shown.cut && line_end < tail.size() / 2) {
            tail.erase(0, line_end + 1);
        }
        log.shown.tail = std::move(tail);
    }

    std::vector<Log> logs_;
    std::unordered_map<Digest, int> numbers_;
};

void select_details(const std::vector<CaseEvidence>& cases, const std::vector<std::size_t>& order,
                    CaseSelection& selection) {
    std::size_t left_out = 0;
    for (const std::size_t index : order) {
        if (selection.pool.bytes() >= detail_budget) {
            ++left_out;
            continue;
        }
        for (const std::string& part : details_of(cases[index])) {
            selection.parts[index].details.push_back(selection.pool.add(part));
        }
    }

    if (left_out > 0) {
        selection.left_out.push_back(
            fmt::format("the parameters, checks and files of {} of {}, to keep the page small",
                        left_out, counted(cases.size(), "case")));
    }
}

void select_logs(const Path& run, const std::vector<CaseEvidence>& cases,
                 const std::vector<std::size_t>& order, CaseSelection& selection) {
    LogTails tails;
    for (std::size_t place = 0; place < order.size(); ++place) {
        const CaseEvidence& entry = cases[order[place]];
        if (entry.trace.logs) {
            const bool in_full = entry.has_failed() && place < failures_in_full;
            selection.parts[order[place]].logs = {tails.add(entry, evidence::node_file::stdout_log,
                                                            entry.trace.logs->stdout, in_full),
                                                  tails.add(entry, evidence::node_file::stderr_log,
                                                            entry.trace.logs->stderr, in_full)};
        }
    }

    if (const std::size_t left_out = tails.read(run); left_out > 0) {
        selection.left_out.push_back(counted(left_out, "log") + ", to keep the page small");
    }

    for (CaseParts& parts : selection.parts) {
        for (int& number : parts.logs) {
            number = selection.pool.add(tails.text_of(number));
        }
    }
}

}  // namespace

int PartPool::add(std::string_view text) {
    if (const auto known = numbers_.find(text); known != numbers_.end()) {
        return known->second;
    }

    const int number = static_cast<int>(lines_.size());
    numbers_.emplace(lines_.emplace_back(text), number);
    bytes_ += text.size() + 1;
    return number;
}

std::string PartPool::text() const {
    std::string text;
    text.reserve(bytes_);
    for (const std::string& line : lines_) {
        text += line;
        text += '\n';
    }
    return text;
}

CaseSelection select_cases(const RunEvidence& run) {
    const std::vector<CaseEvidence>& cases = run.cases;
    const std::vector<std::size_t> order = by_importance(cases);

    CaseSelection selection;
    selection.parts.resize(cases.size());
    select_details(cases, order, selection);
    select_logs(run.directory, cases, order, selection);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        selection.parts[i].outcome = selection.pool.add(outcome_text(cases[i].trace));
    }
    return selection;
}

}  // namespace tenon::report
