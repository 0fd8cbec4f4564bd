#pragma once

#include <map>
#include <set>
#include <string>

#include "cards.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/json.hpp"

namespace tenon::calculix {

/// The values of a deck's placeholders, and which of them it has used.
class Parameters {
public:
    /// Refuses a value that could be more than one field of a line.
    explicit Parameters(const json::object& given);

    /// Takes in a line below *PARAMETER. `place` is its file and line, for faults.
    void define(const Card& card, const std::string& place);

    /// The card with the values in place. A placeholder without one stays.
    std::string filled(const Card& card, const std::string& place);

    /// Refuses each parameter that was not used, and each placeholder that had no value. While
    /// part of the deck is yet to come, it does so only if there are both.
    void require_match(bool is_deck_complete) const;

private:
    std::map<std::string, std::string> given_;
    std::map<std::string, std::string> defaults_;
    std::set<std::string> used_;
    std::map<std::string, std::string> lacking_;  ///< Name -> the first place that wants it.
};

}  // namespace tenon::calculix
