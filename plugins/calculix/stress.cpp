#include "stress.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tenon::calculix {

std::array<MeshField, 2> stress_invariants(const MeshField& stress) {
    MeshField mises{.name = "S_Mises"};
    MeshField principal{.name = "S_Principal", .components = 3};

    for (std::size_t start = 0; start < stress.numbers.size(); start += 6) {
        const double* tensor = stress.numbers.data() + start;
        const double mean = (tensor[0] + tensor[1] + tensor[2]) / 3;

        // The deviator, and its invariants.
        const double xx = tensor[0] - mean;
        const double yy = tensor[1] - mean;
        const double zz = tensor[2] - mean;
        const double xy = tensor[3];
        const double yz = tensor[4];
        const double zx = tensor[5];
        const double second = (xx * xx + yy * yy + zz * zz) / 2 + xy * xy + yz * yz + zx * zx;
        const double third =
            xx * yy * zz + 2 * xy * yz * zx - xx * yz * yz - yy * zx * zx - zz * xy * xy;

        mises.numbers.push_back(std::sqrt(3 * second));

        // The roots of the characteristic cubic lie on a circle about the mean.
        const double radius = 2 * std::sqrt(second / 3);
        const double cosine = radius > 0 ? 4 * third / (radius * radius * radius) : 0;
        const double angle = std::acos(std::clamp(cosine, -1.0, 1.0)) / 3;
        for (const int root : {0, 1, 2}) {
            const double turn = 2 * std::numbers::pi * root / 3;
            principal.numbers.push_back(mean + radius * std::cos(angle - turn));
        }
    }
    return {std::move(mises), std::move(principal)};
}

}  // namespace tenon::calculix
