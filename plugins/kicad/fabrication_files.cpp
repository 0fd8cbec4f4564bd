#include "fabrication_files.hpp"

#include <algorithm>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/byte_reader.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::kicad {
namespace {

std::vector<std::string_view> lines_ending_with(std::string_view bytes, std::string_view end_mark) {
    std::vector<std::string_view> lines = split_lines(bytes);
    if (lines.empty() || lines.back() != end_mark) {
        throw_damaged(fmt::format("it does not end with '{}'", end_mark));
    }
    return lines;
}

/// The whole number that follows the prefix.
long number_after(std::string_view prefix, std::string_view line) {
    line.remove_prefix(prefix.size());
    return integer_in(line.substr(0, line.find_first_not_of("0123456789")));
}

void require_only(std::string_view characters, std::string_view line) {
    if (line.find_first_not_of(characters) != std::string_view::npos) {
        throw_damaged(fmt::format("'{}' is no position", shortened(valid_utf8(line), 60)));
    }
}

}  // namespace

void require_whole_gerber(std::string_view bytes) {
    // D01 to D03 are operations.
    constexpr long first_aperture = 10;

    std::set<long> apertures;
    bool has_format = false;

    for (const std::string_view line : lines_ending_with(bytes, "M02*")) {
        if (line.starts_with("%FS")) {
            has_format = true;
        } else if (line.starts_with("%ADD")) {
            apertures.insert(number_after("%ADD", line));
        } else if (line.starts_with('X')) {
            require_only("XYIJD-0123456789*", line);
        } else if (line.starts_with('D')) {
            const long code = number_after("D", line);
            if (code >= first_aperture && !apertures.contains(code)) {
                throw_damaged(fmt::format("it uses the aperture D{} without defining it", code));
            }
        }
    }

    if (!has_format) {
        throw_damaged("it does not state its number format");
    }
}

std::size_t count_holes(std::string_view bytes) {
    const std::vector<std::string_view> lines = lines_ending_with(bytes, "M30");
    if (lines.front() != "M48") {
        throw_damaged("it does not start with 'M48'");
    }

    std::size_t holes = 0;
    for (const std::string_view line : lines) {
        if (line.starts_with('X')) {
            require_only("XYG-.0123456789", line);
            ++holes;
        }
    }
    return holes;
}

std::size_t count_findings(std::string_view bytes) {
    constexpr std::string_view heading = "** Found ";

    long announced = 0;
    long listed = 0;
    for (const std::string_view line : lines_ending_with(bytes, "** End of Report **")) {
        if (line.starts_with(heading)) {
            announced += number_after(heading, line);
        } else if (line.starts_with('[')) {
            ++listed;
        }
    }

    if (listed != announced) {
        throw_damaged(fmt::format("it announces {} findings and lists {}", announced, listed));
    }
    return static_cast<std::size_t>(listed);
}

}  // namespace tenon::kicad
