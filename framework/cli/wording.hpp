#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tenon/evidence/run_records.hpp"

// Single values as a person reads them.

namespace tenon::cli {

/// "12 ms", "3.4 s", "2 min 5 s", "1 h 10 min".
std::string duration_text(double seconds);

/// "3 succeeded, 15 cached", without the counts that are zero.
std::string counts_text(const evidence::Counts& counts);

/// "512 B", "1.5 MiB".
std::string size_text(std::uint64_t bytes);

/// A value for a table: six significant digits, and long text cut short.
std::string cell_text(const json::value& value);

/// "2027-01-02 18:14:00 UTC", from a record's timestamp.
std::string time_text(const std::string& timestamp);

/// The first few ids, and how many more there are.
std::string ids_text(const std::vector<std::string>& ids);

/// Enough of a digest to tell it from others.
std::string short_digest(const Digest& digest);

/// An absolute path from the working directory, if it lies below that.
std::string shown_path(const Path& path);

}  // namespace tenon::cli
