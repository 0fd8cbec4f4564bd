#include "tenon/sdk/encoding.hpp"

#include <iconv.h>

#include <cstdint>

namespace tenon {

std::optional<Converted> to_utf8(std::string_view bytes, const std::string& encoding) {
    constexpr std::size_t longest_character = 4;
    std::string text(longest_character * bytes.size(), '\0');

    iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }

    char* input = const_cast<char*>(bytes.data());
    char* output = text.data();
    std::size_t input_left = bytes.size();
    std::size_t output_left = text.size();
    ::iconv(converter, &input, &input_left, &output, &output_left);
    ::iconv_close(converter);

    text.resize(text.size() - output_left);
    return Converted{.text = std::move(text), .unread = {input, input_left}};
}

}  // namespace tenon
