#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tenon/cli/console.hpp"

// What the commands that read runs have in common. Their text is cut to what a person can take in;
// --json always has everything.

namespace tenon::cli {

constexpr const char* run_help = "A run's directory, such as outputs/latest";
constexpr const char* node_help = "A node's name, or one case's id";

using Rows = std::vector<std::vector<std::string>>;

/// A table whose first row is its heading. A long one loses its middle rows. True if it did.
bool show_cut_table(const Console& console, Rows rows);

/// A blank line, a title and an indented table. Nothing if there are no rows.
void show_section(const Console& console, std::string_view title, Rows rows);

constexpr std::size_t short_section_rows = 30;

/// A section with its first rows, and how many more there are.
void show_short_section(const Console& console, std::string_view title, Rows rows);

/// The first faults, and how many more there are.
void show_first_faults(const Console& console, const std::vector<Fault>& faults,
                       std::string_view label = "error");

}  // namespace tenon::cli
