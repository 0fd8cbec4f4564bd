#pragma once

#include <string>
#include <vector>

#include "tenon/workflow/expression/origin.hpp"

namespace tenon::workflow {

/// Collects faults, so that one pass can report them all.
class FaultList {
public:
    void add(Fault fault) { faults_.push_back(std::move(fault)); }

    void add(const std::vector<Fault>& faults);
    void add(Origin origin, std::string code, std::string message, std::string hint);

    /// Runs `work` and collects what it throws. False if it throws.
    template <class Work>
    bool noting(const Work& work) {
        return noting(Origin{}, work);
    }

    /// The same, and faults that have no place are placed below `origin`.
    template <class Work>
    bool noting(Origin origin, const Work& work) {
        try {
            work();
        } catch (const Error& error) {
            for (const Fault& fault : error.faults()) {
                add(origin.placed(fault));
            }
            return false;
        }
        return true;
    }

    /// Adds WRONG_TYPE unless the element is a map. `what` names it.
    bool require_map(Origin origin, std::string_view what, std::string hint);

    /// Adds UNKNOWN_KEY for each key of the map that is not among `keys`.
    void require_known_keys(Origin map, std::string_view what,
                            const std::vector<std::string>& keys);

    bool empty() const { return faults_.empty(); }

    const std::vector<Fault>& faults() const { return faults_; }

    /// In order of place. Of equal faults only the first is kept, and of those that differ only in
    /// their message, the first ten.
    std::vector<Fault> distinct() const;

    void throw_if_any() const;

private:
    std::vector<Fault> faults_;
};

}  // namespace tenon::workflow
