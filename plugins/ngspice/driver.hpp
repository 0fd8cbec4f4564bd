#pragma once

#include <optional>
#include <string>
#include <vector>

#include "deck.hpp"
#include "parameters.hpp"

namespace tenon::ngspice {

/// The lines with which the adaptor sets a deck's parameters, runs it and collects its results.
class Driver {
public:
    /// The deck must outlive it.
    Driver(const Deck& deck, Settings settings, std::optional<std::int64_t> seed);

    /// Whether the netlist's own definition of this parameter must give way.
    bool overrides(const std::string& parameter) const { return settings_.contains(parameter); }

    /// What stands in place of an analysis card with this text.
    std::string analysis_lines(const Card& card, std::string_view text) const;

    /// What follows the user's netlist.
    std::string closing_lines() const;

private:
    std::vector<const Card*> expected_measurements() const;
    std::string run_commands() const;

    const Deck& deck_;
    Settings settings_;
    std::optional<std::int64_t> seed_;

    /// False if the netlist's own commands run its analyses.
    bool runs_analyses_ = false;

    /// ngspice evaluates .meas only for the last analysis of a run. So if there are several kinds,
    /// each gets a run of its own, and is listed here.
    std::vector<std::string> passes_;
};

}  // namespace tenon::ngspice
