#include "tenon/workflow/model/fault_list.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include <fmt/format.h>

namespace tenon::workflow {
namespace {

constexpr std::size_t most_faults_in_one_place = 10;

auto place_and_code(const Fault& fault) {
    return std::tie(fault.file, fault.line, fault.column, fault.code);
}

}  // namespace

void FaultList::add(const std::vector<Fault>& faults) {
    faults_.insert(faults_.end(), faults.begin(), faults.end());
}

void FaultList::add(Origin origin, std::string code, std::string message, std::string hint) {
    add(origin.placed(
        Fault{.code = std::move(code), .message = std::move(message), .hint = std::move(hint)}));
}

bool FaultList::require_map(Origin origin, std::string_view what, std::string hint) {
    if (!origin->is_map()) {
        const std::string_view found = origin->is_list() ? "a list" : kind_name(origin->scalar);
        add(origin, "WRONG_TYPE", fmt::format("{} must be a map, not {}", what, found),
            std::move(hint));
    }
    return origin->is_map();
}

void FaultList::require_known_keys(Origin map, std::string_view what,
                                   const std::vector<std::string>& keys) {
    for (const Origin& member : map.children()) {
        if (std::ranges::find(keys, member->key) == keys.end()) {
            add(member, "UNKNOWN_KEY", fmt::format("{} has no key '{}'", what, member->key),
                keys.empty() ? "it takes none" : choices_hint(member->key, keys));
        }
    }
}

std::vector<Fault> FaultList::distinct() const {
    std::vector<Fault> sorted = faults_;
    std::ranges::stable_sort(sorted, {}, place_and_code);

    std::vector<Fault> kept;
    std::size_t first_here = 0;
    for (Fault& fault : sorted) {
        if (!kept.empty() && place_and_code(kept.back()) != place_and_code(fault)) {
            first_here = kept.size();
        }

        const std::span<const Fault> here = std::span(kept).subspan(first_here);
        const bool repeats = std::ranges::find(here, fault.message, &Fault::message) != here.end();
        if (!repeats && here.size() < most_faults_in_one_place) {
            kept.push_back(std::move(fault));
        }
    }
    return kept;
}

void FaultList::throw_if_any() const {
    if (!faults_.empty()) {
        throw Error(distinct());
    }
}

}  // namespace tenon::workflow
