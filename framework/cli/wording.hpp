#pragma once

#include <string>

#include "tenon/evidence/run_records.hpp"

namespace tenon::cli {

/// "12 ms", "3.4 s", "2 min 5 s", "1 h 10 min".
std::string duration_text(double seconds);

/// "3 succeeded, 15 cached", without the counts that are zero.
std::string counts_text(const evidence::Counts& counts);

/// An absolute path from the working directory, if it lies below that.
std::string shown_path(const Path& path);

}  // namespace tenon::cli
