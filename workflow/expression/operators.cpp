#include "tenon/workflow/expression/operators.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/user_text.hpp"
#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

__extension__ using Wide = __int128;

std::optional<Wide> whole_of(const json::value& number) {
    if (number.is_int64()) {
        return number.get_int64();
    }
    if (number.is_uint64()) {
        return number.get_uint64();
    }
    return std::nullopt;
}

json::value from_whole(Wide whole) {
    if (whole < INT64_MIN || whole > UINT64_MAX) {
        return normal_number(static_cast<double>(whole));
    }
    if (whole > INT64_MAX) {
        return static_cast<std::uint64_t>(whole);
    }
    return static_cast<std::int64_t>(whole);
}

std::optional<Wide> whole_product(Wide left, Wide right) {
    Wide product = 0;
    return __builtin_mul_overflow(left, right, &product) ? std::nullopt : std::optional(product);
}

std::optional<Wide> whole_power(Wide base, Wide exponent) {
    constexpr int most_bits = 128;
    if (exponent < 0 || exponent > most_bits) {
        return std::nullopt;
    }

    std::optional<Wide> power = 1;
    for (Wide done = 0; power && done < exponent; ++done) {
        power = whole_product(*power, base);
    }
    return power;
}

/// A remainder has the sign of the divisor, so that `-1 % 3` is 2.
template <class Number>
Number with_sign_of(Number divisor, Number remainder) {
    return remainder != 0 && (remainder < 0) != (divisor < 0) ? remainder + divisor : remainder;
}

std::optional<Wide> calculate_whole(Wide left, std::string_view sign, Wide right) {
    if (sign == "+") {
        return left + right;
    }
    if (sign == "-") {
        return left - right;
    }
    if (sign == "*") {
        return whole_product(left, right);
    }
    if (sign == "**") {
        return whole_power(left, right);
    }
    if (sign == "%") {
        return with_sign_of(right, left % right);
    }
    return left % right == 0 ? std::optional(left / right) : std::nullopt;
}

double calculate_real(double left, std::string_view sign, double right) {
    if (sign == "+") {
        return left + right;
    }
    if (sign == "-") {
        return left - right;
    }
    if (sign == "*") {
        return left * right;
    }
    if (sign == "**") {
        return std::pow(left, right);
    }
    return sign == "%" ? with_sign_of(right, std::fmod(left, right)) : left / right;
}

json::value concatenate(const json::value& left, const json::value& right) {
    ResultSize size;
    size.add(left);
    size.add(right);

    json::value joined = left;
    if (json::array* items = joined.if_array()) {
        items->insert(items->end(), right.get_array().begin(), right.get_array().end());
    } else {
        joined.get_string() += right.get_string();
    }
    return joined;
}

[[noreturn]] void refuse_operands(const json::value& left, std::string_view sign,
                                  const json::value& right) {
    const bool has_null = left.is_null() || right.is_null();
    throw Error("WRONG_TYPE",
                fmt::format("'{}' cannot take {} and {}: {} {} {}", sign, kind_of(left),
                            kind_of(right), shown(left), sign, shown(right)),
                has_null ? "give a value in place of null with (a ?? b)"
                         : "arithmetic needs numbers; format('{}', x) makes text of one");
}

std::partial_ordering order_of(const json::value& left, std::string_view sign,
                               const json::value& right) {
    if (is_text(left) && is_text(right)) {
        return left.get_string().compare(right.get_string()) <=> 0;
    }
    if (!left.is_number() || !right.is_number()) {
        refuse_operands(left, sign, right);
    }

    const std::optional<Wide> whole_left = whole_of(left);
    const std::optional<Wide> whole_right = whole_of(right);
    if (whole_left && whole_right) {
        return *whole_left <=> *whole_right;
    }
    return left.to_number<double>() <=> right.to_number<double>();
}

/// Whether the text would be that very number, true or false, but for its quotes.
bool spells(const json::value& text, const json::value& value) {
    if (!is_text(text)) {
        return false;
    }

    const std::string_view spelling = text.get_string();
    if (value.is_bool()) {
        return boost::iequals(spelling, value.get_bool() ? "true" : "false");
    }
    return value.is_number() && is_decimal(spelling) && !is_digit_code(spelling) &&
           parse_number(spelling) == value;
}

bool is_among(const json::value& item, const json::value& holder) {
    if (const json::array* items = holder.if_array()) {
        // A list may hold both spellings on purpose.
        const auto is_item = [&](const json::value& other) { return are_equal(item, other); };
        return std::ranges::find(*items, item) != items->end() ||
               std::ranges::any_of(*items, is_item);
    }
    if (is_text(item) && holder.is_object()) {
        return holder.get_object().contains(item.get_string());
    }
    if (!is_text(item) || !is_text(holder)) {
        refuse_operands(item, "in", holder);
    }
    return holder.get_string().find(item.get_string()) != json::string::npos;
}

[[noreturn]] void refuse_field(std::string_view holder, std::string_view field,
                               const std::vector<std::string>& fields) {
    const std::string hint = choices_hint(field, fields, "it has");
    throw Error("UNKNOWN_NAME", fmt::format("the {} has no field '{}'", holder, field),
                hint.empty() ? "it has no fields at all" : hint);
}

json::value field_of_file(const FileHandle& file, std::string_view field) {
    if (field == "name") {
        return json::string(file.name());
    }
    if (field == "stem") {
        return json::string(file.stem());
    }
    if (field != "path") {
        refuse_field("file", field, {"name", "stem", "path"});
    }
    return json::string(file.path);
}

const json::value& field_of_map(const json::object& map, std::string_view field) {
    if (const json::value* member = map.if_contains(field)) {
        return *member;
    }

    std::vector<std::string> fields;
    fields.reserve(map.size());
    for (const json::key_value_pair& member : map) {
        fields.emplace_back(member.key());
    }
    refuse_field("map", field, fields);
}

const json::value& item_of(const json::array& items, const json::value& key) {
    const std::optional<Wide> index = whole_of(key);
    if (!index) {
        refuse_operand("an index", "a whole number", key);
    }

    const auto count = static_cast<Wide>(items.size());
    if (*index < -count || *index >= count) {
        throw Error("INVALID_VALUE",
                    fmt::format("a list of {} has no item {}", items.size(), shown(key)),
                    "the first item is [0] and the last is [-1]");
    }
    return items[static_cast<std::size_t>(*index < 0 ? *index + count : *index)];
}

}  // namespace

void refuse_operand(std::string_view user, std::string_view expected, const json::value& found) {
    const bool is_scalar = found.is_number() || is_text(found);
    std::string hint = fmt::format("give it {}", expected);
    if (found.is_null()) {
        hint = "give a value in place of null with (a ?? b)";
    } else if (expected == "a list" && is_scalar) {
        hint = "all(x) is the list of x over its cases";
    } else if (expected == "true or false") {
        hint = "compare it with something, as in x > 0 or x == 'yes'";
    }
    throw Error("WRONG_TYPE",
                fmt::format("{} needs {}, not {}{}", user, expected, kind_of(found),
                            is_scalar ? fmt::format(" ({})", shown(found)) : ""),
                hint);
}

double number_for(std::string_view user, const json::value& value) {
    if (!value.is_number()) {
        refuse_operand(user, "a number", value);
    }
    return value.to_number<double>();
}

bool truth_for(std::string_view user, const json::value& value) {
    if (!value.is_bool()) {
        refuse_operand(user, "true or false", value);
    }
    return value.get_bool();
}

json::value finite_result(std::string_view user, double number) {
    if (!std::isfinite(number)) {
        throw Error("INVALID_VALUE", fmt::format("{} gives no finite number", user),
                    "keep such values out with 'a if condition else b', or with the node's `if`");
    }
    return normal_number(number);
}

json::value calculate(const json::value& left, std::string_view sign, const json::value& right) {
    const bool joinable =
        (is_text(left) && is_text(right)) || (left.is_array() && right.is_array());
    if (sign == "+" && joinable) {
        return concatenate(left, right);
    }
    if (!left.is_number() || !right.is_number()) {
        refuse_operands(left, sign, right);
    }

    const auto written = [&] { return fmt::format("{} {} {}", shown(left), sign, shown(right)); };
    if ((sign == "/" || sign == "%") && right.to_number<double>() == 0) {
        throw Error("INVALID_VALUE", "division by zero: " + written(),
                    "keep zero out with 'a if condition else b', or with the node's `if`");
    }

    const std::optional<Wide> whole_left = whole_of(left);
    const std::optional<Wide> whole_right = whole_of(right);
    if (whole_left && whole_right) {
        if (const std::optional<Wide> exact = calculate_whole(*whole_left, sign, *whole_right)) {
            return from_whole(*exact);
        }
    }

    const double real = calculate_real(left.to_number<double>(), sign, right.to_number<double>());
    return finite_result(std::isfinite(real) ? "" : written(), real);
}

bool are_equal(const json::value& left, const json::value& right) {
    if (spells(left, right) || spells(right, left)) {
        throw Error(
            "WRONG_TYPE",
            fmt::format("{} and {} look equal, but one of them is text", shown(left), shown(right)),
            "put both in quotes or neither; TRUE and FALSE in a table are text");
    }
    return left == right;
}

bool compare(const json::value& left, std::string_view sign, const json::value& right) {
    if (sign == "==" || sign == "!=") {
        return are_equal(left, right) == (sign == "==");
    }
    if (sign == "in" || sign == "not in") {
        return is_among(left, right) == (sign == "in");
    }

    const std::partial_ordering order = order_of(left, sign, right);
    if (std::is_eq(order)) {
        return sign.ends_with('=');
    }
    return std::is_lt(order) == sign.starts_with('<');
}

Value select(const Value& holder, const json::value& key) {
    if (!is_text(key)) {
        if (!holder->is_array()) {
            refuse_operand(fmt::format("[{}]", shown(key)), "a list", *holder);
        }
        return holder.part(item_of(holder->get_array(), key));
    }

    if (holder->is_object()) {
        return holder.part(field_of_map(holder->get_object(), key.get_string()));
    }
    if (registry::is_file_handle(*holder)) {
        return Value(field_of_file(FileHandle::from(*holder), key.get_string()));
    }
    if (!holder->is_array()) {
        refuse_operand(fmt::format("the field {}", shown(key)), "a map or a file", *holder);
    }

    json::array column;
    column.reserve(holder->get_array().size());
    for (const json::value& item : holder->get_array()) {
        column.push_back(select(Value::view(item), key).take());
    }
    return Value(std::move(column));
}

}  // namespace tenon::workflow
