#include <cmath>
#include <map>
#include <numbers>

#include <fmt/format.h>

#include "layout.hpp"
#include "raw_file.hpp"
#include "tenon/sdk/mapped_file.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/table.hpp"
#include "vectors.hpp"

namespace tenon::ngspice {
namespace {

using Complex = std::complex<double>;

/// One of the two columns of a complex vector, under the name of ngspice's function for it.
struct Part {
    std::string_view function;
    std::string_view quantity;  ///< Empty for that of the vector.
    double (*of)(Complex);
};

constexpr Part real_part = {"real", "", [](Complex z) { return z.real(); }};
constexpr Part imaginary_part = {"imag", "", [](Complex z) { return z.imag(); }};
constexpr Part magnitude = {"mag", "", [](Complex z) { return std::abs(z); }};
constexpr Part decibels = {"db", "decibel", [](Complex z) { return 20 * std::log10(std::abs(z)); }};
constexpr Part phase = {"phase", "degrees",
                        [](Complex z) { return std::arg(z) * 180 / std::numbers::pi; }};

std::vector<Part> parts_in_form(std::string_view form) {
    if (form == "cartesian") {
        return {real_part, imaginary_part};
    }
    return {form == "db" ? decibels : magnitude, phase};
}

/// The file makes every vector of a complex plot complex. A voltage or a current stays so even
/// where it happens to be real, so that all the cases of a study have the same columns.
bool is_truly_complex(const RawPlot& plot, std::size_t index) {
    const RawVector& vector = plot.vectors[index];
    if (!plot.is_complex || vector.quantity == "frequency") {
        return false;
    }
    if (vector.length == plot.points &&
        (vector.quantity == "voltage" || vector.quantity == "current")) {
        return true;
    }

    for (std::size_t point = 0; point < vector.length; ++point) {
        if (plot.at(point, index).imag() != 0) {
            return true;
        }
    }
    return false;
}

class VectorTable {
public:
    VectorTable(std::vector<RawPlot> plots, std::string_view complex_form)
        : plots_(std::move(plots)), parts_(parts_in_form(complex_form)) {
        for (const RawPlot& plot : plots_) {
            contents_.analyses.push_back({.name = plot.name, .points = plot.points});
            cells_.push_back(place_vectors(plot));
        }
    }

    const Contents& contents() const { return contents_; }

    void write(File& file) const {
        constexpr std::size_t block_size = 1 << 16;

        std::string block = contents_.header_line();
        for (std::size_t index = 0; index < plots_.size(); ++index) {
            json::array row(1 + contents_.columns.size(), nullptr);
            row.front() = plots_[index].name;

            for (std::size_t point = 0; point < plots_[index].points; ++point) {
                fill_row(row, index, point);
                block += csv_line(row);
                if (block.size() >= block_size) {
                    file.write(std::exchange(block, {}));
                }
            }
        }
        file.write(block);
    }

private:
    struct Cell {
        std::size_t vector = 0;
        std::size_t column = 0;
        double (*part)(Complex) = nullptr;
    };

    std::vector<Cell> place_vectors(const RawPlot& plot) {
        std::vector<Cell> cells;
        for (std::size_t index = 0; index < plot.vectors.size(); ++index) {
            const RawVector& vector = plot.vectors[index];
            if (!is_truly_complex(plot, index)) {
                cells.push_back({index, column_named(vector.name, vector.quantity), real_part.of});
                continue;
            }

            for (const Part& part : parts_) {
                const std::string name = fmt::format("{}({})", part.function, vector.name);
                const std::string quantity(part.quantity.empty() ? vector.quantity : part.quantity);
                cells.push_back({index, column_named(name, quantity), part.of});
            }
        }
        return cells;
    }

    std::size_t column_named(const std::string& name, const std::string& quantity) {
        const auto [entry, is_new] = columns_.emplace(name, 1 + columns_.size());
        if (is_new) {
            contents_.columns.push_back({.name = name, .quantity = quantity});
        }
        return entry->second;
    }

    void fill_row(json::array& row, std::size_t plot_index, std::size_t point) const {
        const RawPlot& plot = plots_[plot_index];
        for (const Cell& cell : cells_[plot_index]) {
            const double number = cell.part(plot.at(point, cell.vector));
            const bool exists = point < plot.vectors[cell.vector].length && std::isfinite(number);
            row[cell.column] = exists ? json::value(number) : json::value();
        }
    }

    std::vector<RawPlot> plots_;
    std::vector<Part> parts_;
    std::vector<std::vector<Cell>> cells_;  ///< For each plot.
    std::map<std::string, std::size_t> columns_;
    Contents contents_;
};

}  // namespace

std::string Contents::header_line() const {
    json::array names = {analysis_column};
    for (const Column& column : columns) {
        names.emplace_back(column.name);
    }
    return csv_line(names);
}

void write_vectors(const Path& directory, std::string_view complex_form) {
    // There is no file if there was no plot. The log tells whether that is a failure.
    std::optional<MappedFile> raw;
    if (status_of(directory / raw_file).exists()) {
        raw.emplace(directory / raw_file);
    }

    // Asked for a plot that has no vectors, ngspice writes its constants.
    std::vector<RawPlot> plots = read_raw_plots(raw ? raw->bytes() : "");
    std::erase_if(plots, [](const RawPlot& plot) { return plot.name == "constants"; });
    const VectorTable table(std::move(plots), complex_form);

    File file = File::create(directory / vectors_file, Access::writable);
    table.write(file);
    file.close();
    write_new_file(directory / contents_file, record_text(table.contents()));
}

}  // namespace tenon::ngspice
