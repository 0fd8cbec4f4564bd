#include "tenon/workflow/model/quantity.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

using Units = std::map<std::string, double, std::less<>>;

constexpr double day_in_ms = 24 * 3600 * 1000;
constexpr double longest_duration_ms = 3650 * day_in_ms;
constexpr double largest_memory = 0x1p60;

/// The sum of terms such as "1h 30m". Only a lone term may do without a unit.
std::optional<double> sum_of_terms(std::string_view text, const Units& units) {
    constexpr std::string_view digits = "0123456789.";

    std::optional<double> total;
    while (!text.empty()) {
        const std::string_view number = text.substr(0, text.find_first_not_of(digits));
        text.remove_prefix(number.size());
        const std::string_view unit_text = text.substr(0, text.find_first_of(digits));
        text.remove_prefix(unit_text.size());

        const std::optional<double> amount = parse_double(number);
        const auto unit = units.find(trimmed(unit_text));
        if (!amount || unit == units.end() || (unit->first.empty() && (total || !text.empty()))) {
            return std::nullopt;
        }
        total = total.value_or(0) + *amount * unit->second;
    }
    return total;
}

/// Nothing unless it lies between 0 and `most`.
std::optional<double> amount_of(const json::value& value, const Units& units, double most) {
    std::optional<double> amount;
    if (value.is_number() && units.contains("")) {
        amount = value.to_number<double>() * units.at("");
    } else if (is_text(value)) {
        amount = sum_of_terms(trimmed(value.get_string()), units);
    }
    return amount && *amount >= 0 && *amount <= most ? amount : std::nullopt;
}

Units memory_units() {
    Units units = {{"", 1}, {"B", 1}};
    double size = 1;
    for (const char* letters : {"Kk", "Mm", "Gg", "Tt"}) {
        size *= 1024;
        for (const char* suffix : {"", "B", "b", "i", "iB"}) {
            units[letters[0] + std::string(suffix)] = size;
            units[letters[1] + std::string(suffix)] = size;
        }
    }
    return units;
}

}  // namespace

Duration read_duration(const json::value& value) {
    static const Units units = {{"ms", 1},     {"s", 1e3},    {"", 1e3},       {"m", 60e3},
                                {"min", 60e3}, {"h", 3600e3}, {"d", day_in_ms}};

    const std::optional<double> amount = amount_of(value, units, longest_duration_ms);
    if (!amount) {
        throw Error("INVALID_VALUE", fmt::format("{} is not a duration", shown(value)),
                    "write one such as 500ms, 90s, 10m, 2h or 1h30m, up to ten years");
    }
    return Duration(*amount > 0 ? std::max(1LL, std::llround(*amount)) : 0);
}

std::uint64_t read_memory(const json::value& value) {
    static const Units units = memory_units();

    const std::optional<double> amount = amount_of(value, units, largest_memory);
    if (!amount) {
        throw Error("INVALID_VALUE", fmt::format("{} is not an amount of memory", shown(value)),
                    "write one such as 512M or 4G");
    }
    return static_cast<std::uint64_t>(std::ceil(*amount));
}

double read_share(const json::value& value) {
    constexpr double whole = 100;
    if (value.is_bool()) {
        return value.get_bool() ? 1 : 0;
    }

    const std::optional<double> percent = amount_of(value, {{"%", 1}}, whole);
    if (!percent) {
        throw Error("INVALID_VALUE", fmt::format("{} is not a share of cases", shown(value)),
                    "write true, or a share from 0% to 100%; it takes no expression");
    }
    return *percent / whole;
}

}  // namespace tenon::workflow
