#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/workflow/axis_forms/form_map.hpp"
#include "tenon/workflow/axis_forms/spacing.hpp"

namespace tenon::workflow {
namespace {

ComputedAxis stepped_axis(FormMap& form, const json::value& from, const json::value& to) {
    const json::value step = form.number("step");
    for (const std::string_view key : {"count", "scale"}) {
        if (form.find(key) != nullptr) {
            form.report("INVALID_VALUE", pointer_step(key),
                        fmt::format("a range with 'step' takes no '{}'", key),
                        "give either 'step', or 'count' and perhaps 'scale'");
        }
    }
    if (step.is_number() && step.to_number<double>() == 0) {
        form.report("INVALID_VALUE", "/step", "'step' must not be 0",
                    "for a single value, write a list");
    }
    form.throw_faults();

    const std::uint64_t count = count_steps(from, to, step);
    if (count == 0) {
        form.report("INVALID_VALUE", "/step",
                    fmt::format("steps of {} lead from {} away from {}", number_text(step),
                                number_text(from), number_text(to)),
                    fmt::format("write step: {}", number_text(-step.to_number<double>())));
    }
    form.throw_faults();

    return {.count = count, .values = [=] { return stepped_values(from, step, count); }};
}

ComputedAxis counted_axis(FormMap& form, const json::value& from, const json::value& to) {
    const std::uint64_t count = form.count("count");
    const bool is_log =
        form.find("scale") != nullptr && form.word("scale", {"linear", "log"}) == "log";
    form.throw_faults();

    const auto first = from.to_number<double>();
    const auto last = to.to_number<double>();
    if (count == 1 && first != last) {
        form.report(
            "INVALID_VALUE", "/count",
            fmt::format("one value cannot be both {} and {}", number_text(from), number_text(to)),
            "a range holds both its ends: give a 'count' of 2 or more");
    }
    const bool has_one_sign = (first > 0 && last > 0) || (first < 0 && last < 0);
    if (is_log && !has_one_sign) {
        form.report("INVALID_VALUE", first <= 0 && last != 0 ? "/from" : "/to",
                    fmt::format("a log scale cannot reach or cross 0, as it would from {} to {}",
                                number_text(from), number_text(to)),
                    "give both ends the same sign");
    }
    form.throw_faults();

    const auto spaced = is_log ? log_spaced_values : evenly_spaced_values;
    return {.count = count, .values = [=] { return spaced(from, to, count); }};
}

}  // namespace

ComputedAxis compute_range_axis(const json::object& members) {
    FormMap form(members, {"from", "to", "step", "count", "scale"},
                 "{from: 0, to: 1, step: 0.1} or {from: 1, to: 1000, count: 4, scale: log}");
    const json::value from = form.number("from");
    const json::value to = form.number("to");

    const bool is_counted = members.contains("count") || members.contains("scale");
    return is_counted && !members.contains("step") ? counted_axis(form, from, to)
                                                   : stepped_axis(form, from, to);
}

}  // namespace tenon::workflow
