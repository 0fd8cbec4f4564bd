#include "tenon/host/verify/findings.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

namespace tenon::host {
namespace {

/// One cause that many cases share, such as a damaged schema, is reported for the first of them.
std::vector<Fault> distinct_by_path(std::vector<Fault> faults) {
    const auto order = [](const Fault& fault) {
        return std::tie(fault.path, fault.message, fault.node);
    };
    const auto cause = [](const Fault& fault) { return std::tie(fault.path, fault.message); };

    std::ranges::sort(faults, {}, order);
    faults.erase(std::ranges::unique(faults, {}, cause).begin(), faults.end());
    return faults;
}

}  // namespace

void Findings::add_fault(Fault fault) {
    add(faults_, std::move(fault));
}

void Findings::add_warning(Fault fault) {
    add(warnings_, std::move(fault));
}

bool Findings::passes(const std::function<void()>& checks, const std::string& node_id) {
    try {
        checks();
        return true;
    } catch (const std::exception&) {
        for (Fault& fault : current_faults()) {
            fault.node = node_id;
            add_fault(std::move(fault));
        }
        return false;
    }
}

std::vector<Fault> Findings::faults() const {
    return distinct_by_path(faults_);
}

std::vector<Fault> Findings::warnings() const {
    return distinct_by_path(warnings_);
}

void Findings::add(std::vector<Fault>& list, Fault fault) {
    if (fault.path.starts_with(run_prefix_)) {
        fault.path.erase(0, run_prefix_.size());
    }

    const std::lock_guard guard(mutex_);
    list.push_back(std::move(fault));
}

Fault file_fault(std::string code, const std::string& path, std::string_view problem,
                 std::string hint) {
    return {.code = std::move(code),
            .message = fmt::format("{} {}", path, problem),
            .hint = std::move(hint),
            .path = path};
}

void refuse_record(const std::string& path, std::string_view problem) {
    throw Error(file_fault("RECORD_MISMATCH", path, problem));
}

}  // namespace tenon::host
