#include "raw_file.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::ngspice {
namespace {

[[noreturn]] void refuse_raw_file() {
    throw Error("INVALID_OUTPUT", "the vectors that ngspice wrote are cut short or malformed",
                "check that the disk is not full");
}

std::string_view take_raw_line(std::string_view& bytes) {
    const std::size_t end = bytes.find('\n');
    if (end == std::string_view::npos) {
        refuse_raw_file();
    }

    const std::string_view line = bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    return line;
}

std::size_t leading_count(std::string_view text) {
    std::size_t count = 0;
    if (std::from_chars(text.begin(), text.end(), count).ec != std::errc()) {
        refuse_raw_file();
    }
    return count;
}

/// From "<tab>index<tab>name<tab>quantity option=value ...".
RawVector read_raw_vector(std::string_view line, std::size_t points) {
    const std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() < 4) {
        refuse_raw_file();
    }

    const std::vector<std::string_view> words = split(fields[3], ' ');
    RawVector vector{valid_utf8(fields[2]), std::string(words.front()), points};

    constexpr std::string_view dimensions = "dims=";
    if (words.back().starts_with(dimensions)) {
        std::size_t length = 1;
        for (const std::string_view size : split(words.back().substr(dimensions.size()), ',')) {
            length *= leading_count(size);
        }
        vector.length = std::min(length, points);
    }
    return vector;
}

RawPlot take_raw_plot(std::string_view& bytes) {
    RawPlot plot;
    for (auto line = take_raw_line(bytes); line != "Binary:"; line = take_raw_line(bytes)) {
        const std::string_view value = trimmed(line.substr(line.find(':') + 1));

        if (line.starts_with('\t')) {
            plot.vectors.push_back(read_raw_vector(line, plot.points));
        } else if (line.starts_with("Plotname:")) {
            plot.name = value;
        } else if (line.starts_with("Flags:")) {
            plot.is_complex = value.starts_with("complex");
        } else if (line.starts_with("No. Points:")) {
            plot.points = leading_count(value);
        }
    }

    const std::size_t point_size = plot.vectors.size() * sizeof(double) * (plot.is_complex ? 2 : 1);
    if (point_size == 0 || plot.points > bytes.size() / point_size) {
        refuse_raw_file();
    }

    plot.data = bytes.substr(0, plot.points * point_size);
    bytes.remove_prefix(plot.data.size());
    return plot;
}

}  // namespace

std::complex<double> RawPlot::at(std::size_t point, std::size_t vector) const {
    const std::size_t size = sizeof(double) * (is_complex ? 2 : 1);

    double parts[2] = {0, 0};
    std::memcpy(parts, data.data() + (point * vectors.size() + vector) * size, size);
    return {parts[0], parts[1]};
}

std::vector<RawPlot> read_raw_plots(std::string_view bytes) {
    std::vector<RawPlot> plots;
    while (!bytes.empty()) {
        plots.push_back(take_raw_plot(bytes));
    }
    return plots;
}

}  // namespace tenon::ngspice
