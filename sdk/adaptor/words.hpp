#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <boost/algorithm/string/case_conv.hpp>

#include "tenon/sdk/json.hpp"
#include "tenon/sdk/number.hpp"
#include "tenon/sdk/path.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {

/// Whether the word is in a list that has a space between its words.
inline bool is_listed(std::string_view word, std::string_view list) {
    return !word.empty() && std::ranges::count(split(list, ' '), word) > 0;
}

/// With its dot: ".png" for "A.PNG".
inline std::string lower_extension(const Path& name) {
    return boost::to_lower_copy(name.extension().string());
}

/// Text as it is, a number in its shortest form, and 1 or 0 for true or false.
inline std::string option_text(const json::value& value) {
    if (value.is_bool()) {
        return value.get_bool() ? "1" : "0";
    }
    return value.is_string() ? std::string(value.get_string()) : number_text(value);
}

}  // namespace tenon
