#include "tenon/sdk/adaptor/deck_number.hpp"

#include <fmt/format.h>

namespace tenon {

std::string deck_number(double number) {
    std::string text = fmt::format("{}", number);
    for (int digits = 16; text.size() > deck_number_width; --digits) {
        text = fmt::format("{:.{}g}", number, digits);
    }
    return text;
}

}  // namespace tenon
