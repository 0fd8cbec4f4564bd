#pragma once

#include <complex>
#include <string>
#include <string_view>
#include <vector>

namespace tenon::ngspice {

struct RawVector {
    std::string name;      ///< "v(out)".
    std::string quantity;  ///< "voltage".
    std::size_t length = 0;
};

/// The vectors of one analysis. Shorter ones are padded to the length of the longest.
struct RawPlot {
    std::string name;
    bool is_complex = false;
    std::size_t points = 0;
    std::vector<RawVector> vectors;
    std::string_view data;

    std::complex<double> at(std::size_t point, std::size_t vector) const;
};

/// Reads ngspice's binary format. The plots point into `bytes`. Throws INVALID_OUTPUT.
std::vector<RawPlot> read_raw_plots(std::string_view bytes);

}  // namespace tenon::ngspice
