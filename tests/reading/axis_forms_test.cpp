#include "tenon/workflow/axis_forms.hpp"

#include <cmath>
#include <numbers>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/digest.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/workflow/axis_forms/portable_math.hpp"
#include "tenon/workflow/element.hpp"

using namespace tenon;
using namespace tenon::test;
using namespace tenon::workflow;

BOOST_AUTO_TEST_SUITE(axis_forms_tests)

namespace {

constexpr const char* every_distribution =
    "{n: {normal: [10, 2]}, u: {uniform: [-1, 3]}, ln: {lognormal: [0, 0.25]},"
    " lu: {loguniform: [1, 100]}, t: {triangular: [0, 1, 5]}, c: {choice: [1, 2, 6]}}";

ComputedAxis axis_of(const std::string& yaml) {
    return compute_axis(parse_setting(yaml).to_json().as_object());
}

json::array samples_of(std::string_view method, int count, std::string_view fields, int seed = 1) {
    return axis_of(fmt::format("{{sample: {}, count: {}, seed: {}, of: {}}}", method, count, seed,
                               fields))
        .values();
}

double field_of(const json::value& sample, std::string_view name) {
    return sample.at(name).to_number<double>();
}

double mean_of(const json::array& samples, const std::function<double(const json::value&)>& term) {
    double sum = 0;
    for (const json::value& sample : samples) {
        sum += term(sample);
    }
    return sum / static_cast<double>(samples.size());
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_range_gives_the_numbers_that_one_would_list) {
    const std::pair<const char*, const char*> cases[] = {
        {"{from: 0.8, to: 1.0, step: 0.1}", "[0.8, 0.9, 1]"},
        {"{from: 0, to: 0.35, step: 0.1}", "[0, 0.1, 0.2, 0.3]"},
        {"{from: 0.3, to: -0.3, step: -0.15}", "[0.3, 0.15, 0, -0.15, -0.3]"},
        {"{from: 1e-9, to: 3.2e-9, step: 1.1e-9}", "[1e-9, 2.1e-9, 3.2e-9]"},
        {"{from: 1e22, to: 3e22, step: 1e22}", "[1e22, 2e22, 3e22]"},
        {"{from: 5, to: 5, step: -1}", "[5]"},
        {"{from: 9007199254740992, to: 9007199254740993, step: 1}",
         "[9007199254740992, 9007199254740993]"},
        {"{from: 0, to: 1, count: 11}", "[0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]"},
        {"{from: 1, to: 0, count: 4}", "[1, 0.6666666666666666, 0.3333333333333333, 0]"},
        {"{from: -0.7, to: 0.7, count: 3, scale: linear}", "[-0.7, 0, 0.7]"},
        {"{from: 2, to: 2, count: 1}", "[2]"},
        {"{from: 1, to: 1000, count: 4, scale: log}", "[1, 10, 100, 1000]"},
        {"{from: 4.7e-6, to: 4.7e-9, count: 4, scale: log}", "[4.7e-6, 4.7e-7, 4.7e-8, 4.7e-9]"},
        {"{from: -1, to: -4, count: 5, scale: log}",
         "[-1, -1.4142135623730951, -2, -2.8284271247461903, -4]"},
        {"{from: 1e-300, to: 1e300, count: 3, scale: log}", "[1e-300, 1, 1e300]"},
    };
    for (const auto& [form, list] : cases) {
        const ComputedAxis axis = axis_of(form);
        BOOST_TEST(compact_json(axis.values()) == compact_json(parse_setting(list).to_json()));
        BOOST_TEST(axis.count == axis.values().size());
    }
}

BOOST_AUTO_TEST_CASE(an_axis_is_counted_without_being_built) {
    BOOST_TEST(axis_of("{from: 0, to: 1, step: 1e-12}").count == 1'000'000'000'001U);
    BOOST_TEST(axis_of("{from: 0, to: 1e300, step: 1e-300}").count == UINT64_MAX);
    BOOST_TEST(axis_of("{sample: lhs, count: 1e30, of: {a: {normal: [0, 1]}}}").count ==
               UINT64_MAX);
}

BOOST_AUTO_TEST_CASE(a_mistake_in_a_form_has_a_pointer_and_a_hint) {
    const auto sampling = [](std::string_view distribution) {
        return fmt::format("{{sample: random, count: 9, of: {{r: {}}}}}", distribution);
    };
    const std::tuple<std::string, const char*, const char*, const char*> cases[] = {
        {"{from: 0, to: 1, stpe: 1}", "/stpe", "has no key 'stpe'", "did you mean 'step'?"},
        {"{from: 0, to: 1}", "", "this axis needs 'step'", "count: 4"},
        {"{from: a, to: 1, step: 1}", "/from", "expected a number, found text", "{from: 0"},
        {"{from: 0, to: 1, step: 0}", "/step", "'step' must not be 0", "a list"},
        {"{from: 1, to: 0, step: 0.5}", "/step", "steps of 0.5 lead from 1 away from 0", "-0.5"},
        {"{from: 0, to: 1, step: 1, count: 2}", "/count", "takes no 'count'", "either 'step'"},
        {"{from: 0, to: 1, count: 2.5}", "/count", "a whole number from 1, not 2.5", "number of"},
        {"{from: 0, to: 1, count: 1}", "/count", "one value cannot be both 0 and 1", "2 or more"},
        {"{from: 0, to: 1, count: 3, scale: log}", "/from", "cannot reach or cross 0", "sign"},
        {"{from: 1, to: 2, count: 3, scale: lgo}", "/scale", "one of linear, log", "'log'?"},
        {"{sample: sobel, count: 1, of: {r: {choice: [1]}}}", "/sample", "not 'sobel'", "'sobol'?"},
        {"{sample: lhs, count: 1}", "", "this axis needs 'of'", "normal"},
        {"{sample: lhs, count: 1, of: {}}", "/of", "nothing to sample", "normal"},
        {sampling("5"), "/of/r", "a map that names one distribution", "{normal: [mean, sd]}"},
        {sampling("{nromal: [0, 1]}"), "/of/r/nromal", "no distribution 'nromal'", "'normal'?"},
        {sampling("{normal: [0]}"), "/of/r/normal", "a list of 2 numbers", "[mean, sd]"},
        {sampling("{normal: [0, 5%]}"), "/of/r/normal/1", "expected a number", "normal"},
        {sampling("{normal: [0, -1]}"), "/of/r/normal", "needs sd >= 0, found [0, -1]", "sd"},
        {sampling("{uniform: [2, 1]}"), "/of/r/uniform", "needs low <= high", "[low, high]"},
        {sampling("{loguniform: [0, 1]}"), "/of/r/loguniform", "needs 0 < low", "[low, high]"},
        {sampling("{choice: []}"), "/of/r/choice", "one value or more", "choice"},
        {sampling("{lognormal: [1000, 1]}"), "/of/r/lognormal", "too large", "mean of the log"},
    };
    for (const auto& each : cases) {
        const auto& [form, pointer, message, hint] = each;
        BOOST_TEST_CONTEXT(form) {
            const std::vector<Fault> faults =
                faults_of([&] { axis_of(std::get<0>(each)).values(); });
            BOOST_TEST(faults.size() == 1);
            BOOST_TEST(faults[0].pointer == pointer);
            BOOST_TEST(contains(faults[0].message, message));
            BOOST_TEST(contains(faults[0].hint, hint));
        }
    }
    BOOST_TEST(faults_of([] { axis_of("{from: a, to: b, step: c, by: 1}"); }).size() == 4);
}

BOOST_AUTO_TEST_CASE(samples_are_the_same_bits_on_every_machine) {
    const std::pair<const char*, const char*> golden[] = {
        {"random", "20e341e6e2d494f294c98c69c1d972f1a2ea938667abcffbd137708e7c80b39a"},
        {"sobol", "5cddc74639bc52451349c9db7756a3a4eaa4c978fdf01be00a58bbdfbc70be44"},
        {"lhs", "e5a2c70caeb9a1bd0b3b203674f1d2b0fb4f70647f98f5c6b29abd40227c4c33"},
    };
    for (const auto& [method, digest] : golden) {
        const json::array samples = samples_of(method, 2000, every_distribution);
        BOOST_TEST(Digest::of(compact_json(samples)).hex() == digest);
    }
}

BOOST_AUTO_TEST_CASE(a_larger_count_keeps_the_earlier_samples) {
    for (const char* method : {"random", "sobol"}) {
        json::array more = samples_of(method, 50, every_distribution);
        more.resize(13);
        BOOST_TEST((more == samples_of(method, 13, every_distribution)), method);
    }
}

BOOST_AUTO_TEST_CASE(samples_depend_on_the_seed_and_not_on_the_order_of_fields) {
    const char* const ab = "{a: {normal: [0, 1]}, b: {uniform: [0, 1]}}";
    const char* const ba = "{b: {uniform: [0, 1]}, a: {normal: [0, 1]}}";

    for (const char* method : {"random", "sobol", "lhs"}) {
        BOOST_TEST(canonical_json(samples_of(method, 9, ab)) ==
                   canonical_json(samples_of(method, 9, ba)));
        BOOST_TEST((samples_of(method, 9, ab) != samples_of(method, 9, ab, 2)), method);
    }
}

BOOST_AUTO_TEST_CASE(samples_have_the_moments_of_their_distributions_and_are_uncorrelated) {
    constexpr int count = 16384;
    const double log_range = std::log(100);
    const std::tuple<const char*, double, double> moments[] = {
        {"n", 10, 4},
        {"u", 1, 16.0 / 12},
        {"ln", std::exp(1.0 / 32), std::expm1(1.0 / 16) * std::exp(1.0 / 16)},
        {"lu", 99 / log_range, 9999 / (2 * log_range) - std::pow(99 / log_range, 2)},
        {"t", 2, 21.0 / 18},
        {"c", 3, 14.0 / 3},
    };

    for (const char* method : {"random", "sobol", "lhs"}) {
        const json::array samples = samples_of(method, count, every_distribution);
        const auto standardised = [](const json::value& sample, const auto& moment) {
            const auto& [name, mean, variance] = moment;
            return (field_of(sample, name) - mean) / std::sqrt(variance);
        };

        for (const auto& one : moments) {
            const double mean =
                mean_of(samples, [&](auto& each) { return standardised(each, one); });
            BOOST_TEST(std::abs(mean) < 4 / std::sqrt(count));

            for (const auto& other : moments) {
                const double correlation = mean_of(samples, [&](auto& each) {
                    return standardised(each, one) * standardised(each, other);
                });
                BOOST_TEST(std::abs(correlation - (&one == &other ? 1 : 0)) < 6 / std::sqrt(count));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(lhs_fills_each_stripe_and_sobol_each_square) {
    std::set<int> stripes;
    for (const json::value& sample : samples_of("lhs", 100, "{x: {uniform: [0, 100]}}")) {
        stripes.insert(static_cast<int>(field_of(sample, "x")));
    }
    BOOST_TEST(stripes.size() == 100);

    std::set<std::pair<int, int>> squares;
    for (const auto& sample : samples_of("sobol", 64, "{x: &u {uniform: [0, 8]}, y: *u}")) {
        squares.emplace(field_of(sample, "x"), field_of(sample, "y"));
    }
    BOOST_TEST(squares.size() == 64);
}

BOOST_AUTO_TEST_CASE(the_portable_functions_agree_with_the_maths_library) {
    for (int step = -2000; step <= 2000; ++step) {
        const double x = step * 0.3497;
        BOOST_TEST(std::abs(portable_exp(x) / std::exp(x) - 1) < 5e-16);
        BOOST_TEST(std::abs(portable_log(std::exp(x)) - x) <= 5e-16 * std::max(1.0, std::abs(x)));
    }

    for (int step = 1; step < 820; ++step) {
        const double z = step * -0.01;
        BOOST_TEST(std::abs(normal_quantile(std::erfc(-z / std::numbers::sqrt2) / 2) - z) < 1e-14);
    }
    BOOST_TEST(normal_quantile(0.9375) == -normal_quantile(0.0625));
}

BOOST_AUTO_TEST_SUITE_END()
