#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/json.hpp"

namespace tenon::imagej {

struct Token {
    enum class Kind { word, number, text, symbol };

    Kind kind = Kind::symbol;
    std::string_view spelling;  ///< A part of the macro. A text has its quotes.
    int depth = 0;              ///< How many brackets of any kind are open around it.
};

/// Without comments. A symbol is one character, or "==". Any bytes can be read.
std::vector<Token> read_tokens(std::string_view macro);

/// A value as a constant of the macro language, on one line.
std::string macro_constant(const json::value& value);

}  // namespace tenon::imagej
