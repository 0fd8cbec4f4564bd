#include "tenon/cli/wording.hpp"

#include <cmath>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/record.hpp"

namespace tenon::cli {

std::string duration_text(double seconds) {
    const long whole = std::lround(seconds);
    if (seconds > 0 && seconds < 1) {
        return fmt::format("{:.0f} ms", seconds * 1000);
    }
    if (whole < 60) {
        return fmt::format("{:g} s", std::round(seconds * 10) / 10);
    }
    if (whole < 3600) {
        return fmt::format("{} min {} s", whole / 60, whole % 60);
    }
    return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string counts_text(const evidence::Counts& counts) {
    const std::array<std::pair<int, const char*>, 6> named = {{{counts.succeeded, "succeeded"},
                                                               {counts.cached, "cached"},
                                                               {counts.failed, "failed"},
                                                               {counts.timed_out, "timed out"},
                                                               {counts.skipped, "skipped"},
                                                               {counts.cancelled, "cancelled"}}};
    std::vector<std::string> parts;
    for (const auto& [count, status] : named) {
        if (count > 0) {
            parts.push_back(fmt::format("{} {}", count, status));
        }
    }
    return parts.empty() ? "no cases" : fmt::to_string(fmt::join(parts, ", "));
}

std::string shown_path(const Path& path) {
    boost::system::error_code removed;
    const Path here = boost::filesystem::current_path(removed);
    const bool is_below = !removed && here != "/" && is_within(path.string(), here.string());
    return (is_below ? path.lexically_relative(here) : path).string();
}

}  // namespace tenon::cli
