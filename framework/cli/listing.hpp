#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tenon/cli/console.hpp"

// What the commands that read runs have in common. Their text is cut to what a person can take in;
// --json always has everything.

namespace tenon::cli {

constexpr const char* run_help = "A run's directory, such as outputs/latest";
constexpr const char* node_help = "A node's name, or one case's id";

using Rows = std::vector<std::vector<std::string>>;

/// "512 B", "1.5 MiB".
std::string size_text(std::uint64_t bytes);

/// A value for a table: six significant digits, and long text cut short.
std::string cell_text(const json::value& value);

/// "2027-01-02 18:14:00 UTC", from a record's timestamp.
std::string time_text(const std::string& timestamp);

/// The first few ids, and how many more there are.
std::string ids_text(const std::vector<std::string>& ids);

/// A table whose first row is its heading. A long one loses its middle rows. True if it did.
bool show_cut_table(const Console& console, Rows rows);

/// A blank line, a title and an indented table. Nothing if there are no rows.
void show_section(const Console& console, std::string_view title, Rows rows);

/// The first faults, and how many more there are.
void show_first_faults(const Console& console, const std::vector<Fault>& faults,
                       std::string_view label = "error");

}  // namespace tenon::cli
