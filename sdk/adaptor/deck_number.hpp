#pragma once

#include <cstddef>
#include <string>

namespace tenon {

/// CalculiX and Abaqus read this many characters of a number, and ignore the rest.
constexpr std::size_t deck_number_width = 20;

/// A finite number in at most that width: exact if it fits, else with 13 or more digits.
std::string deck_number(double number);

}  // namespace tenon
