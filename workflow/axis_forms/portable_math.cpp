#include "tenon/workflow/axis_forms/portable_math.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace tenon::workflow {
namespace {

/// What the double `ln2` lacks of the true value.
constexpr double ln2_remainder = 2.3190468138462996e-17;

/// A quotient of two polynomials, each from its highest power down.
struct RationalFunction {
    std::array<double, 8> numerator;
    std::array<double, 8> denominator;

    double operator()(double x) const {
        double above = 0;
        double below = 0;
        for (std::size_t i = 0; i < numerator.size(); ++i) {
            above = std::fma(above, x, numerator[i]);
            below = std::fma(below, x, denominator[i]);
        }
        return above / below;
    }
};

// The three approximations of Wichura's algorithm AS 241.

constexpr RationalFunction quantile_centre = {
    {2.5090809287301226727e+3, 3.3430575583588128105e+4, 6.7265770927008700853e+4,
     4.5921953931549871457e+4, 1.3731693765509461125e+4, 1.9715909503065514427e+3,
     1.3314166789178437745e+2, 3.3871328727963666080e+0},
    {5.2264952788528545610e+3, 2.8729085735721942674e+4, 3.9307895800092710610e+4,
     2.1213794301586595867e+4, 5.3941960214247511077e+3, 6.8718700749205790830e+2,
     4.2313330701600911252e+1, 1.0}};

constexpr RationalFunction quantile_near_tail = {
    {7.74545014278341407640e-4, 2.27238449892691845833e-2, 2.41780725177450611770e-1,
     1.27045825245236838258e+0, 3.64784832476320460504e+0, 5.76949722146069140550e+0,
     4.63033784615654529590e+0, 1.42343711074968357734e+0},
    {1.05075007164441684324e-9, 5.47593808499534494600e-4, 1.51986665636164571966e-2,
     1.48103976427480074590e-1, 6.89767334985100004550e-1, 1.67638483018380384940e+0,
     2.05319162663775882187e+0, 1.0}};

constexpr RationalFunction quantile_far_tail = {
    {2.01033439929228813265e-7, 2.71155556874348757815e-5, 1.24266094738807843860e-3,
     2.65321895265761230930e-2, 2.96560571828504891230e-1, 1.78482653991729133580e+0,
     5.46378491116411436990e+0, 6.65790464350110377720e+0},
    {2.04426310338993978564e-15, 1.42151175831644588870e-7, 1.84631831751005468180e-5,
     7.86869131145613259100e-4, 1.48753612908506148525e-2, 1.36929880922735805310e-1,
     5.99832206555887937690e-1, 1.0}};

}  // namespace

double portable_exp(double x) {
    constexpr double beyond_all_doubles = 800;
    constexpr int taylor_terms = 14;

    // e^x = 2^twos * e^rest, where the rest is small.
    x = std::clamp(x, -beyond_all_doubles, beyond_all_doubles);
    const double twos = std::round(x / std::numbers::ln2);
    const double rest = std::fma(-twos, ln2_remainder, std::fma(-twos, std::numbers::ln2, x));

    double sum = 1;
    for (int term = taylor_terms; term > 0; --term) {
        sum = std::fma(sum, rest / term, 1.0);
    }
    return std::ldexp(sum, static_cast<int>(twos));
}

double portable_log(double x) {
    constexpr int highest_power = 23;

    // x = 2^twos * fraction, where the fraction is near 1.
    int twos = 0;
    double fraction = std::frexp(x, &twos);
    if (fraction < std::numbers::sqrt2 / 2) {
        fraction += fraction;
        --twos;
    }

    // log(fraction) = 2 * (s + s^3 / 3 + s^5 / 5 + ...)
    const double s = (fraction - 1) / (fraction + 1);
    double sum = 0;
    for (int power = highest_power; power > 0; power -= 2) {
        sum = std::fma(sum, s * s, 2.0 / power);
    }

    const auto scale = static_cast<double>(twos);
    return std::fma(scale, std::numbers::ln2, std::fma(s, sum, scale * ln2_remainder));
}

double normal_quantile(double share) {
    const double offset = share - 0.5;
    if (std::abs(offset) <= 0.425) {
        return offset * quantile_centre(std::fma(-offset, offset, 0.180625));
    }

    const double depth = std::sqrt(-portable_log(std::min(share, 1 - share)));
    const double size = depth <= 5 ? quantile_near_tail(depth - 1.6) : quantile_far_tail(depth - 5);
    return std::copysign(size, offset);
}

}  // namespace tenon::workflow
