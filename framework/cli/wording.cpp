#include "tenon/cli/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::cli {
namespace {

constexpr std::size_t longest_cell = 48;
constexpr std::size_t most_ids_shown = 3;
constexpr std::size_t digest_digits_shown = 12;

}  // namespace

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
    return parts.empty() ? "no case has ended" : fmt::to_string(fmt::join(parts, ", "));
}

std::string size_text(std::uint64_t bytes) {
    constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB"};

    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    while (size >= 1024 && unit + 1 < units.size()) {
        size /= 1024;
        ++unit;
    }
    return fmt::format("{:.{}f} {}", size, unit == 0 ? 0 : 1, units[unit]);
}

std::string cell_text(const json::value& value) {
    if (value.is_null()) {
        return {};
    }
    if (value.is_double()) {
        return fmt::format("{:.6g}", value.get_double());
    }
    return shortened(value.is_string() ? std::string(value.get_string()) : compact_json(value),
                     longest_cell);
}

std::string time_text(const std::string& timestamp) {
    std::string text = timestamp.substr(0, timestamp.find('.'));
    std::ranges::replace(text, 'T', ' ');
    return text.empty() ? text : text + " UTC";
}

std::string ids_text(const std::vector<std::string>& ids) {
    const std::size_t shown = std::min(ids.size(), most_ids_shown);
    const std::string first = fmt::to_string(fmt::join(std::span(ids).first(shown), "  "));
    return shown < ids.size() ? fmt::format("{}  and {} more", first, ids.size() - shown) : first;
}

std::string short_digest(const Digest& digest) {
    return digest.hex().substr(0, digest_digits_shown);
}

std::string shown_path(const Path& path) {
    boost::system::error_code removed;
    const Path here = boost::filesystem::current_path(removed);
    const bool is_below = !removed && here != "/" && is_within(path.string(), here.string());
    return (is_below ? path.lexically_relative(here) : path).string();
}

}  // namespace tenon::cli
