#include "tenon/workflow/axis_forms/form_map.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::workflow {

FormMap::FormMap(const json::object& members, const std::vector<std::string>& keys,
                 std::string usage)
    : members_(members), usage_(std::move(usage)) {
    for (const json::key_value_pair& member : members) {
        const std::string_view key = member.key();
        if (std::ranges::find(keys, key) == keys.end()) {
            has_unknown_key_ = true;
            report("UNKNOWN_KEY", pointer_step(key),
                   fmt::format("this kind of axis has no key '{}'", shortened(key, 80)),
                   choices_hint(key, keys));
        }
    }
}

const json::value* FormMap::required(std::string_view key) {
    const json::value* value = find(key);

    // A misspelt key is one mistake, not two.
    if (value == nullptr && !has_unknown_key_) {
        report("MISSING_KEY", "", fmt::format("this axis needs '{}'", key), "write " + usage_);
    }
    return value;
}

json::value FormMap::number(std::string_view key) {
    const json::value* value = required(key);
    return value != nullptr && expect_number(*value, pointer_step(key)) ? *value : json::value();
}

std::uint64_t FormMap::count(std::string_view key) {
    const json::value value = number(key);
    if (value.is_null()) {
        return 0;
    }

    const auto size = value.to_number<double>();
    if (size < 1 || std::trunc(size) != size) {
        report("INVALID_VALUE", pointer_step(key),
               fmt::format("'{}' must be a whole number from 1, not {}", key, number_text(value)),
               "it is the number of values on the axis");
        return 0;
    }

    boost::system::error_code too_large;
    const auto exact = value.to_number<std::uint64_t>(too_large);
    return too_large ? std::numeric_limits<std::uint64_t>::max() : exact;
}

std::string FormMap::word(std::string_view key, const std::vector<std::string>& words) {
    const json::value* value = required(key);
    if (value == nullptr) {
        return {};
    }

    std::string text = value->is_string() ? std::string(value->get_string()) : compact_json(*value);
    if (std::ranges::find(words, text) == words.end()) {
        report("INVALID_VALUE", pointer_step(key),
               fmt::format("'{}' must be one of {}, not '{}'", key, fmt::join(words, ", "),
                           shortened(text, 40)),
               choices_hint(text, words));
    }
    return text;
}

bool FormMap::expect_number(const json::value& value, const std::string& pointer) {
    if (!value.is_number()) {
        report_type(value, pointer, "a number");
    }
    return value.is_number();
}

void FormMap::report(std::string code, std::string pointer, std::string message, std::string hint) {
    faults_.push_back({.code = std::move(code),
                       .message = std::move(message),
                       .hint = std::move(hint),
                       .pointer = std::move(pointer)});
}

void FormMap::report_type(const json::value& found, std::string pointer,
                          std::string_view expected) {
    report("WRONG_TYPE", std::move(pointer),
           fmt::format("expected {}, found {}", expected, kind_name(found)), "write " + usage_);
}

void FormMap::throw_faults() const {
    if (!faults_.empty()) {
        throw Error(faults_);
    }
}

}  // namespace tenon::workflow
