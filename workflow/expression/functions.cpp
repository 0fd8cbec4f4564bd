#include "tenon/workflow/expression/functions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/expression/file_handle.hpp"
#include "tenon/workflow/expression/formatting.hpp"
#include "tenon/workflow/expression/operators.hpp"

namespace tenon::workflow {
namespace {

constexpr std::size_t any_number = SIZE_MAX;
constexpr double degrees_per_radian = 180 / std::numbers::pi;

double number_argument(const Call& call, std::size_t index) {
    return number_for(call.user, *call.arguments[index]);
}

const json::array& list_argument(const Call& call) {
    if (!call.arguments[0]->is_array()) {
        refuse_operand(call.user, "a list", *call.arguments[0]);
    }
    return call.arguments[0]->get_array();
}

std::string_view text_argument(const Call& call, std::size_t index) {
    if (!is_text(*call.arguments[index])) {
        refuse_operand(call.user, "text", *call.arguments[index]);
    }
    return call.arguments[index]->get_string();
}

void require_items(const Call& call, const json::array& items) {
    if (items.empty()) {
        throw Error("INVALID_VALUE", fmt::format("{} was given an empty list", call.user),
                    "leave the node out when there is nothing, with `if: len(...) > 0`");
    }
}

Function of_one(std::string_view usage, double (*function)(double)) {
    return {usage, 1, 1, [function](const Call& call) {
                const double result = function(number_argument(call, 0));
                if (std::isfinite(result)) {
                    return Value(normal_number(result));
                }
                const std::string user =
                    fmt::format("{} of {}", call.user, shown(*call.arguments[0]));
                return Value(finite_result(user, result));
            }};
}

Function of_two(std::string_view usage, double (*function)(double, double)) {
    return {usage, 2, 2, [function](const Call& call) {
                const double first = number_argument(call, 0);
                return Value(finite_result(call.user, function(first, number_argument(call, 1))));
            }};
}

/// A whole number passes unchanged, since a double might not hold it.
Function to_whole(std::string_view usage, double (*function)(double)) {
    return {usage, 1, 1, [function](const Call& call) {
                const double result = function(number_argument(call, 0));
                return call.arguments[0]->is_double() ? Value(normal_number(result))
                                                      : call.arguments[0];
            }};
}

Value absolute_value(const Call& call) {
    const Value& number = call.arguments[0];
    return number_argument(call, 0) < 0 ? Value(calculate(0, "-", *number)) : number;
}

Value rounded(const Call& call) {
    constexpr double most_digits = 308;
    const double number = number_argument(call, 0);
    const double digits = call.arguments.size() > 1 ? number_argument(call, 1) : 0;
    if (std::trunc(digits) != digits || std::abs(digits) > most_digits) {
        refuse_operand(call.user, "a whole number of digits", *call.arguments[1]);
    }

    if (digits < 0) {
        const double unit = std::pow(10, -digits);
        return Value(finite_result(call.user, std::nearbyint(number / unit) * unit));
    }
    if (!call.arguments[0]->is_double()) {
        return call.arguments[0];
    }
    // Through decimal text, so that the result is the double that those digits spell.
    return Value(*parse_number(fmt::format("{:.{}f}", number, static_cast<int>(digits))));
}

/// The first key that none comes before.
std::size_t first_in_order(const Call& call, const json::array& keys, std::string_view sign) {
    require_items(call, keys);

    std::size_t best = 0;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (!keys[index].is_number() && !is_text(keys[index])) {
            refuse_operand(call.user, "numbers", keys[index]);
        }
        if (compare(keys[index], sign, keys[best])) {
            best = index;
        }
    }
    return best;
}

Value extreme(const Call& call, std::string_view sign) {
    if (call.arguments.size() == 1) {
        const json::array& items = list_argument(call);
        return Value(items[first_in_order(call, items, sign)]);
    }

    json::array items;
    for (const Value& argument : call.arguments) {
        items.push_back(*argument);
    }
    return Value(items[first_in_order(call, items, sign)]);
}

/// The field that the second argument names, of each item of the first.
Value column_argument(const Call& call) {
    list_argument(call);
    return select(call.arguments[0], json::string(text_argument(call, 1)));
}

Value extreme_by(const Call& call, std::string_view sign) {
    const Value keys = column_argument(call);
    const std::size_t best = first_in_order(call, keys->get_array(), sign);
    return call.arguments[0].part(list_argument(call)[best]);
}

Value matching_items(const Call& call) {
    const Value keys = column_argument(call);
    const json::array& items = list_argument(call);

    json::array matches;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (are_equal(keys->get_array()[index], *call.arguments[2])) {
            matches.push_back(items[index]);
        }
    }
    return Value(std::move(matches));
}

Value sum_of(const Call& call) {
    json::value total = 0;
    for (const json::value& item : list_argument(call)) {
        number_for(call.user, item);
        total = calculate(total, "+", item);
    }
    return Value(std::move(total));
}

Value mean_of(const Call& call) {
    require_items(call, list_argument(call));
    return Value(calculate(*sum_of(call), "/", list_argument(call).size()));
}

std::vector<double> numbers_argument(const Call& call) {
    const json::array& items = list_argument(call);
    require_items(call, items);

    std::vector<double> numbers;
    numbers.reserve(items.size());
    for (const json::value& item : items) {
        numbers.push_back(number_for(call.user, item));
    }
    return numbers;
}

Value median_of(const Call& call) {
    std::vector<double> numbers = numbers_argument(call);
    std::ranges::sort(numbers);

    const std::size_t count = numbers.size();
    return Value(normal_number(std::midpoint(numbers[(count - 1) / 2], numbers[count / 2])));
}

/// Of a sample, so the squares are divided by one less than their number.
Value standard_deviation_of(const Call& call) {
    const std::vector<double> numbers = numbers_argument(call);
    if (numbers.size() == 1) {
        throw Error("INVALID_VALUE", fmt::format("{} needs two numbers or more", call.user),
                    "write stdev(x) if len(x) > 1 else 0");
    }

    const auto mean = mean_of(call)->to_number<double>();
    double squares = 0;
    for (const double number : numbers) {
        squares += (number - mean) * (number - mean);
    }

    const double variance = squares / static_cast<double>(numbers.size() - 1);
    return Value(finite_result(call.user, std::sqrt(variance)));
}

Value length_of(const Call& call) {
    const json::value& holder = *call.arguments[0];
    std::size_t length = 0;
    if (is_text(holder)) {
        length = character_count(holder.get_string());
    } else if (holder.is_object()) {
        length = holder.get_object().size();
    } else {
        length = list_argument(call).size();
    }
    return Value(static_cast<std::int64_t>(length));
}

Value joined_items(const Call& call) {
    const json::array& items = list_argument(call);
    const std::string_view separator = call.arguments.size() > 1 ? text_argument(call, 1) : ",";

    json::string text;
    ResultSize size;
    for (const json::value& item : items) {
        if (&item != items.begin()) {
            text += separator;
        }
        text += text_of(item);
        size.add(item);
        size.add_bytes(separator.size());
    }
    return Value(std::move(text));
}

Value formatted(const Call& call) {
    return Value(json::string(format_values(text_argument(call, 0), call.arguments.subspan(1))));
}

const std::vector<Function>& all_functions() {
    static const std::vector<Function> functions = {
        {"min(list)", 1, any_number, [](const Call& call) { return extreme(call, "<"); }},
        {"max(list)", 1, any_number, [](const Call& call) { return extreme(call, ">"); }},
        {"sum(list)", 1, 1, sum_of},
        {"mean(list)", 1, 1, mean_of},
        {"median(list)", 1, 1, median_of},
        {"stdev(list)", 1, 1, standard_deviation_of},
        {"len(list)", 1, 1, length_of},
        {"join(list, separator)", 1, 2, joined_items},
        {"format(pattern, values...)", 1, any_number, formatted},
        {"where(list, 'field', value)", 3, 3, matching_items},
        {"min_by(list, 'field')", 2, 2, [](const Call& call) { return extreme_by(call, "<"); }},
        {"max_by(list, 'field')", 2, 2, [](const Call& call) { return extreme_by(call, ">"); }},
        {"abs(x)", 1, 1, absolute_value},
        {"round(x, digits)", 1, 2, rounded},
        to_whole("floor(x)", std::floor),
        to_whole("ceil(x)", std::ceil),
        to_whole("trunc(x)", std::trunc),
        {"pow(x, y)", 2, 2,
         [](const Call& call) {
             return Value(calculate(*call.arguments[0], "**", *call.arguments[1]));
         }},
        of_one("sqrt(x)", std::sqrt),
        of_one("exp(x)", std::exp),
        of_one("log(x)", std::log),
        of_one("log2(x)", std::log2),
        of_one("log10(x)", std::log10),
        of_one("sin(x)", std::sin),
        of_one("cos(x)", std::cos),
        of_one("tan(x)", std::tan),
        of_one("asin(x)", std::asin),
        of_one("acos(x)", std::acos),
        of_one("atan(x)", std::atan),
        of_one("sinh(x)", std::sinh),
        of_one("cosh(x)", std::cosh),
        of_one("tanh(x)", std::tanh),
        of_one("degrees(x)", [](double angle) { return angle * degrees_per_radian; }),
        of_one("radians(x)", [](double angle) { return angle / degrees_per_radian; }),
        of_two("atan2(y, x)", std::atan2),
        of_two("hypot(x, y)", std::hypot),
    };
    return functions;
}

}  // namespace

const Function& require_function(std::string_view name, std::size_t argument_count) {
    const auto function = std::ranges::find(all_functions(), name, &Function::name);
    if (function == all_functions().end()) {
        std::vector<std::string> names = {"all", "ok"};
        for (const Function& known : all_functions()) {
            names.emplace_back(known.name());
        }
        throw Error("UNKNOWN_NAME", fmt::format("there is no function '{}'", name),
                    choices_hint(name, names, "the functions are"));
    }

    if (argument_count < function->fewest_arguments || argument_count > function->most_arguments) {
        throw Error("INVALID_EXPRESSION",
                    fmt::format("{}() cannot take {}", name, counted(argument_count, "argument")),
                    fmt::format("write {}", function->usage));
    }
    return *function;
}

}  // namespace tenon::workflow
