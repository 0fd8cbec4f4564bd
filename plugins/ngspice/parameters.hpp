#pragma once

#include <map>
#include <string>

#include "deck.hpp"

namespace tenon::ngspice {

/// The name of a .param, in lower case -> its new value, as it is written in a netlist.
using Settings = std::map<std::string, std::string>;

/// Checks the route's `parameters` against a deck. Throws a fault, with a pointer, for each that
/// the deck lacks or that cannot be written there. An incomplete deck may yet have any.
Settings read_settings(const json::object& fields, const Deck& deck);

}  // namespace tenon::ngspice
