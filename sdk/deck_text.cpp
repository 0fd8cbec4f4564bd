#include "tenon/sdk/deck_text.hpp"

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/number.hpp"

namespace tenon {
namespace {

[[noreturn]] void refuse_in_deck(std::string_view found, std::string_view metacharacters,
                                 const std::string& pointer) {
    throw Error(Fault{
        .code = "INVALID_VALUE",
        .message = fmt::format("a value that is written into the model cannot hold {}", found),
        .hint = fmt::format("give a number, or one line of text with none of {}", metacharacters),
        .pointer = pointer});
}

}  // namespace

std::string deck_text(const json::value& value, std::string_view metacharacters,
                      const std::string& pointer) {
    if (value.is_number()) {
        return number_text(value);
    }
    if (value.is_bool()) {
        return value.get_bool() ? "1" : "0";
    }

    for (const char character : value.as_string()) {
        if (character == '\n' || character == '\r') {
            refuse_in_deck("a line break", metacharacters, pointer);
        }
        if (static_cast<unsigned char>(character) < ' ' || character == '\x7F') {
            refuse_in_deck("a control character", metacharacters, pointer);
        }
        if (metacharacters.find(character) != std::string_view::npos) {
            refuse_in_deck(fmt::format("'{}'", character), metacharacters, pointer);
        }
    }
    return std::string(value.get_string());
}

}  // namespace tenon
