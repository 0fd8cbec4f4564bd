// Each method spreads shares over (0, 1), and a field's distribution turns them into values.
// Changing a bit here changes the cases of every study that samples, and empties its cache.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include <boost/endian/conversion.hpp>
#include <boost/random/sobol.hpp>
#include <fmt/format.h>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/workflow/axis_forms/distribution.hpp"

namespace tenon::workflow {
namespace {

struct SampledField {
    std::string name;
    Distribution distribution;
};

struct Sampling {
    std::string method;
    std::uint64_t count = 0;
    std::string seed;
    std::vector<SampledField> fields;
};

/// The standard fixes every bit of this engine, though not of its distributions. Each field has a
/// stream of its own, so other fields do not change it.
std::mt19937_64 stream_of(const Sampling& sampling, const SampledField& field) {
    Hasher hasher;
    hasher.add(sampling.seed + ':' + field.name);
    return std::mt19937_64(boost::endian::load_big_u64(hasher.finish().bytes.data()));
}

/// The middle of one of 2^kept equal parts of (0, 1). No step of this rounds.
double share_of_bits(std::uint64_t bits, int kept = 52) {
    return std::ldexp(static_cast<double>(bits >> (64 - kept)) + 0.5, -kept);
}

std::vector<double> random_shares(std::mt19937_64& stream, std::uint64_t count) {
    std::vector<double> shares(count);
    std::ranges::generate(shares, [&] { return share_of_bits(stream()); });
    return shares;
}

/// One share in each of `count` equal parts, in random order.
std::vector<double> latin_shares(std::mt19937_64& stream, std::uint64_t count) {
    // Few enough that a share is never rounded up into the next part.
    constexpr int bits_within_part = 24;

    std::vector<double> shares(count);
    for (std::uint64_t part = 0; part < count; ++part) {
        const double within = share_of_bits(stream(), bits_within_part);
        shares[part] = (static_cast<double>(part) + within) / static_cast<double>(count);
        std::swap(shares[part], shares[stream() % (part + 1)]);
    }
    return shares;
}

/// Sobol's points for each dimension. The seed flips the same bits in all of a dimension's points,
/// which keeps them evenly spread. So does starting at the point 0, which Boost leaves out.
std::vector<std::vector<double>> sobol_shares(const Sampling& sampling) {
    const std::vector<SampledField>& fields = sampling.fields;
    std::vector<std::size_t> by_name(fields.size());
    std::iota(by_name.begin(), by_name.end(), 0);
    std::ranges::sort(by_name, {}, [&](std::size_t field) { return fields[field].name; });

    std::vector<std::uint64_t> flips(fields.size());
    std::ranges::transform(fields, flips.begin(),
                           [&](const SampledField& field) { return stream_of(sampling, field)(); });

    boost::random::sobol sequence(fields.size());
    std::vector<std::vector<double>> shares(fields.size());
    for (std::uint64_t point = 0; point < sampling.count; ++point) {
        for (const std::size_t field : by_name) {
            const std::uint64_t bits = point == 0 ? 0 : sequence();
            shares[field].push_back(share_of_bits(bits ^ flips[field]));
        }
    }
    return shares;
}

std::vector<std::vector<double>> shares_by_field(const Sampling& sampling) {
    if (sampling.method == "sobol") {
        return sobol_shares(sampling);
    }

    const auto spread = sampling.method == "lhs" ? latin_shares : random_shares;
    std::vector<std::vector<double>> shares;
    shares.reserve(sampling.fields.size());
    for (const SampledField& field : sampling.fields) {
        std::mt19937_64 stream = stream_of(sampling, field);
        shares.push_back(spread(stream, sampling.count));
    }
    return shares;
}

json::array draw_samples(const Sampling& sampling) {
    const std::vector<std::vector<double>> shares = shares_by_field(sampling);

    json::array samples;
    samples.reserve(sampling.count);
    for (std::uint64_t index = 0; index < sampling.count; ++index) {
        json::object sample(shares.size());
        for (std::size_t field = 0; field < shares.size(); ++field) {
            const auto& [name, distribution] = sampling.fields[field];
            sample.emplace(name, distribution(shares[field][index]));
        }
        samples.push_back(std::move(sample));
    }
    return samples;
}

std::string read_seed(FormMap& form) {
    const json::value* seed = form.find("seed");
    return seed != nullptr && form.expect_number(*seed, "/seed") ? number_text(*seed) : "0";
}

std::vector<SampledField> read_sampled_fields(FormMap& form) {
    const json::value* written = form.required("of");
    if (written == nullptr) {
        return {};
    }
    if (!written->is_object()) {
        form.report_type(*written, "/of", "a map from names to distributions");
        return {};
    }
    if (written->get_object().empty()) {
        form.report("INVALID_VALUE", "/of", "'of' names nothing to sample",
                    "write of: {r: {normal: [mean, sd]}}");
    }

    std::vector<SampledField> fields;
    for (const json::key_value_pair& field : written->get_object()) {
        const std::string pointer = "/of" + pointer_step(field.key());
        fields.push_back(
            {.name = field.key(), .distribution = read_distribution(form, field.value(), pointer)});
    }
    return fields;
}

}  // namespace

ComputedAxis compute_sample_axis(const json::object& members) {
    constexpr std::size_t most_sobol_fields = boost::random::default_sobol_table::max_dimension;

    FormMap form(members, {"sample", "count", "seed", "of"},
                 "{sample: random, count: 100, seed: 1, of: {r: {normal: [1000, 50]}}}");
    Sampling sampling{.method = form.word("sample", {"random", "sobol", "lhs"}),
                      .count = form.count("count"),
                      .seed = read_seed(form),
                      .fields = read_sampled_fields(form)};

    if (sampling.method == "sobol" && sampling.fields.size() > most_sobol_fields) {
        form.report("INVALID_VALUE", "/of",
                    fmt::format("sobol samples at most {} fields, not {}", most_sobol_fields,
                                sampling.fields.size()),
                    "use sample: lhs");
    }
    form.throw_faults();

    return {.count = sampling.count, .values = [sampling] { return draw_samples(sampling); }};
}

}  // namespace tenon::workflow
