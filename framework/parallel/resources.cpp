#include "tenon/parallel/resources.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"

namespace tenon::parallel {
namespace {

constexpr const char* memory_name = "memory";
constexpr const char* gpus_name = "gpus";

/// All but the CPUs, without amounts of zero.
std::map<std::string, std::uint64_t> amounts_of(const Resources& wanted) {
    std::map<std::string, std::uint64_t> amounts(wanted.named.begin(), wanted.named.end());
    if (wanted.memory > 0) {
        amounts[memory_name] += wanted.memory;
    }
    if (wanted.gpus > 0) {
        amounts[gpus_name] += static_cast<std::uint64_t>(wanted.gpus);
    }

    std::erase_if(amounts, [](const auto& amount) { return amount.second == 0; });
    return amounts;
}

std::uint64_t amount_in(const Capacity& capacity, const std::string& name) {
    const auto found = capacity.amounts.find(name);
    return found != capacity.amounts.end() ? found->second : 0;
}

std::string amount_text(const std::string& name, std::uint64_t amount) {
    return name == memory_name ? fmt::format("{}M", amount >> 20) : fmt::to_string(amount);
}

}  // namespace

Capacity Capacity::of_this_machine(int jobs, const std::map<std::string, std::uint64_t>& granted) {
    Capacity capacity{.cpus = jobs, .amounts = granted};
    const auto pages = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES));
    const auto page_size = static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
    capacity.amounts.try_emplace(memory_name, pages * page_size);
    return capacity;
}

void Capacity::require_room_for(const Resources& wanted) const {
    for (const auto& [name, amount] : amounts_of(wanted)) {
        const std::uint64_t available = amount_in(*this, name);
        if (amount > available) {
            throw Error("RESOURCE_UNAVAILABLE",
                        fmt::format("the step needs {} of the resource '{}', and this run has {}",
                                    amount_text(name, amount), name, amount_text(name, available)),
                        fmt::format("say how much there is, as in --resource {}={}", name,
                                    amount_text(name, amount)));
        }
    }
}

FreeResources::FreeResources(Capacity capacity)
    : all_cpus_(capacity.cpus), free_(std::move(capacity)) {}

int FreeResources::cpus_of(const Resources& wanted) const {
    const std::int64_t cpus = static_cast<std::int64_t>(wanted.cpus) * wanted.tasks;
    return static_cast<int>(std::min<std::int64_t>(cpus, all_cpus_));
}

bool FreeResources::has_room_for(const Resources& wanted) const {
    const auto is_free = [this](const auto& amount) {
        return amount.second <= amount_in(free_, amount.first);
    };
    return cpus_of(wanted) <= free_.cpus && std::ranges::all_of(amounts_of(wanted), is_free);
}

Grant FreeResources::take(const Resources& wanted) {
    free_.cpus -= cpus_of(wanted);
    for (const auto& [name, amount] : amounts_of(wanted)) {
        free_.amounts[name] -= amount;
    }

    Grant grant{.resources = wanted};
    for (int gpu = 0; std::ssize(grant.gpus) < wanted.gpus; ++gpu) {
        if (busy_gpus_.insert(gpu).second) {
            grant.gpus.push_back(gpu);
        }
    }
    return grant;
}

void FreeResources::give_back(const Grant& grant) {
    free_.cpus += cpus_of(grant.resources);
    for (const auto& [name, amount] : amounts_of(grant.resources)) {
        free_.amounts[name] += amount;
    }
    for (const int gpu : grant.gpus) {
        busy_gpus_.erase(gpu);
    }
}

}  // namespace tenon::parallel
