#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "tenon/workflow/node.hpp"

namespace tenon::parallel {

using workflow::Resources;

/// What a run may use at once.
struct Capacity {
    int cpus = 1;
    /// By name: "memory" in bytes, "gpus", and the user's own. What is not listed is not there.
    std::map<std::string, std::uint64_t> amounts;

    /// `jobs` CPUs, the machine's memory, and what the user grants, which may replace that.
    static Capacity of_this_machine(int jobs, const std::map<std::string, std::uint64_t>& granted);

    /// Throws RESOURCE_UNAVAILABLE if a step could never have what it asks for. That is not so of
    /// CPUs: a step that asks for more than there are runs alone.
    void require_room_for(const Resources& wanted) const;
};

/// What one attempt holds.
struct Grant {
    Resources resources;
    std::vector<int> gpus;
};

/// The part of a capacity that is free.
class FreeResources {
public:
    explicit FreeResources(Capacity capacity);

    bool has_room_for(const Resources& wanted) const;
    Grant take(const Resources& wanted);
    void give_back(const Grant& grant);

private:
    int cpus_of(const Resources& wanted) const;

    int all_cpus_;
    Capacity free_;
    std::set<int> busy_gpus_;
};

}  // namespace tenon::parallel
