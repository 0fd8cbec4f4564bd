#include "constant.hpp"

#include <cctype>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/number.hpp"

namespace tenon::imagej {
namespace {

std::string text_constant(std::string_view text) {
    std::string quoted = "\"";
    for (const char character : text) {
        // ImageJ looks for the marks of a comment before it looks for quotes.
        const bool is_special = std::iscntrl(static_cast<unsigned char>(character)) != 0 ||
                                character == '"' || character == '\\' || character == '*';
        quoted += is_special ? fmt::format("\\{:03o}", static_cast<int>(character))
                             : std::string(1, character);
    }
    return quoted + '"';
}

}  // namespace

std::string macro_constant(const json::value& value) {
    if (value.is_bool()) {
        return value.get_bool() ? "true" : "false";
    }
    if (value.is_number()) {
        return number_text(value);
    }
    if (value.is_string()) {
        return text_constant(value.get_string());
    }

    std::vector<std::string> items;
    for (const json::value& item : value.as_array()) {
        items.push_back(macro_constant(item));
    }

    // newArray takes a single number for the array's length.
    if (items.size() == 1 && !value.at(0).is_string()) {
        return fmt::format("Array.fill(newArray(1), {})", items.front());
    }
    return items.empty() ? "newArray(0)" : fmt::format("newArray({})", fmt::join(items, ", "));
}

}  // namespace tenon::imagej
