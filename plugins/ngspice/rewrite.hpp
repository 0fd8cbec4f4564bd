#pragma once

#include "deck.hpp"
#include "driver.hpp"

namespace tenon::ngspice {

/// Writes what ngspice is given into the step's directory: the deck again, under plain names, with
/// every reference pointing at a staged file. No input is changed, since one may be used in place.
void write_driven_deck(const Path& directory, const Deck& deck, const Driver& driver);

}  // namespace tenon::ngspice
