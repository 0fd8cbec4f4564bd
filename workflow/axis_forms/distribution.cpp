#include "tenon/workflow/axis_forms/distribution.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/axis_forms/portable_math.hpp"

namespace tenon::workflow {
namespace {

using Shape = std::vector<double>;

double normal_value(const Shape& shape, double share) {
    return std::fma(normal_quantile(share), shape[1], shape[0]);
}

double lognormal_value(const Shape& shape, double share) {
    return portable_exp(normal_value(shape, share));
}

double uniform_value(const Shape& shape, double share) {
    const double value = std::fma(share, shape[1], std::fma(-share, shape[0], shape[0]));
    return std::clamp(value, shape[0], shape[1]);
}

double loguniform_value(const Shape& shape, double share) {
    const double low = portable_log(shape[0]);
    const double value = portable_exp(std::fma(share, portable_log(shape[1]) - low, low));
    return std::clamp(value, shape[0], shape[1]);
}

double triangular_value(const Shape& shape, double share) {
    const double low = shape[0];
    const double mode = shape[1];
    const double high = shape[2];
    const double width = high - low;

    if (width == 0) {
        return mode;
    }
    if (share < (mode - low) / width) {
        return std::fma(width, std::sqrt(share * ((mode - low) / width)), low);
    }
    return std::fma(-width, std::sqrt((1 - share) * ((high - mode) / width)), high);
}

bool has_spread(const Shape& shape) {
    return shape[1] >= 0;
}

bool is_in_order(const Shape& shape) {
    return std::ranges::is_sorted(shape);
}

bool is_positive_in_order(const Shape& shape) {
    return shape[0] > 0 && is_in_order(shape);
}

/// A distribution of numbers.
struct Family {
    std::string_view name;
    std::string_view parameters;
    std::string_view rule;
    bool (*holds)(const Shape&);
    double (*value)(const Shape&, double share);
};

constexpr Family distribution_families[] = {
    {"normal", "[mean, sd]", "sd >= 0", has_spread, normal_value},
    {"uniform", "[low, high]", "low <= high", is_in_order, uniform_value},
    {"lognormal", "[mean of the log, sd of the log]", "sd >= 0", has_spread, lognormal_value},
    {"loguniform", "[low, high]", "0 < low <= high", is_positive_in_order, loguniform_value},
    {"triangular", "[low, mode, high]", "low <= mode <= high", is_in_order, triangular_value},
};

std::vector<std::string> distribution_names() {
    std::vector<std::string> names;
    for (const Family& family : distribution_families) {
        names.emplace_back(family.name);
    }
    names.emplace_back("choice");
    return names;
}

Distribution read_choice(FormMap& form, const json::value& written, const std::string& pointer) {
    if (!written.is_array() || written.get_array().empty()) {
        form.report("INVALID_VALUE", pointer, "'choice' takes a list of one value or more",
                    "write {choice: [steel, aluminium]}");
        return {};
    }

    return [choices = written.get_array()](double share) {
        const auto index = static_cast<std::size_t>(share * static_cast<double>(choices.size()));
        return choices[std::min(index, choices.size() - 1)];
    };
}

/// Of no use after a fault.
Shape read_shape(FormMap& form, const Family& family, const json::value& written,
                 const std::string& pointer) {
    const std::size_t size = split(family.parameters, ',').size();
    const std::string usage = fmt::format("write {{{}: {}}}", family.name, family.parameters);
    if (!written.is_array() || written.get_array().size() != size) {
        form.report("INVALID_VALUE", pointer,
                    fmt::format("'{}' takes a list of {} numbers", family.name, size), usage);
        return {};
    }

    Shape shape;
    for (std::size_t index = 0; index < size; ++index) {
        const json::value& item = written.get_array()[index];
        if (form.expect_number(item, fmt::format("{}/{}", pointer, index))) {
            shape.push_back(item.to_number<double>());
        }
    }

    if (shape.size() == size && !family.holds(shape)) {
        form.report("INVALID_VALUE", pointer,
                    fmt::format("'{}' needs {}, found [{}]", family.name, family.rule,
                                fmt::join(shape, ", ")),
                    usage);
    }
    return shape;
}

Distribution distribution_of(const Family& family, Shape shape, std::string pointer) {
    return [&family, shape = std::move(shape), pointer = std::move(pointer)](double share) {
        const double value = family.value(shape, share);
        if (!std::isfinite(value)) {
            throw Error(Fault{.code = "INVALID_VALUE",
                              .message = "a sample of this distribution is too large for a number",
                              .hint = fmt::format("'{}' takes {}", family.name, family.parameters),
                              .pointer = pointer});
        }
        return normal_number(value);
    };
}

}  // namespace

Distribution read_distribution(FormMap& form, const json::value& written,
                               const std::string& pointer) {
    if (!written.is_object() || written.get_object().size() != 1) {
        form.report("WRONG_TYPE", pointer, "expected a map that names one distribution",
                    "write {normal: [mean, sd]} or {uniform: [low, high]}");
        return {};
    }

    const std::string_view name = written.get_object().begin()->key();
    const json::value& parameters = written.get_object().begin()->value();
    const std::string inner = pointer + pointer_step(name);
    if (name == "choice") {
        return read_choice(form, parameters, inner);
    }

    const Family* family = std::ranges::find(distribution_families, name, &Family::name);
    if (family == std::end(distribution_families)) {
        form.report("UNKNOWN_KEY", inner,
                    fmt::format("there is no distribution '{}'", shortened(name, 80)),
                    choices_hint(name, distribution_names()));
        return {};
    }
    return distribution_of(*family, read_shape(form, *family, parameters, inner), inner);
}

}  // namespace tenon::workflow
