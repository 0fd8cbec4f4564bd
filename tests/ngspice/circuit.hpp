#pragma once

#include <string>

#include "tenon/support/adaptor_checks.hpp"

namespace tenon::test {

/// The cards of 10 V across 1 kOhm and the parameter r, and their operating point.
constexpr const char* divider_cards = "V1 in 0 10\nR1 in out 1k\nR2 out 0 {r}\n.op\n";

/// The field that gives the voltage across r as the value "out".
constexpr const char* divider_values = "values: {out: v(out)}\n";

/// A project with one netlist, "circuit.cir", and a standalone document that simulates it.
class Circuit : public AdaptorProject {
public:
    Circuit() : AdaptorProject("ngspice") {}

    /// Writes both, with a title above the cards. `fields` are further lines of the document.
    void describe_circuit(const std::string& cards, const std::string& fields = "") const;

    /// The same for a divider, below cards that define r.
    void describe_divider(const std::string& cards, const std::string& fields = "") const;

    /// The values of the one case. The test ends unless the run succeeds.
    json::object values() const;

    json::value value(std::string_view name) const { return values().at(name); }

    /// The first fault. The test ends unless the run exits with this status.
    Fault fault(int status) const;
};

}  // namespace tenon::test
