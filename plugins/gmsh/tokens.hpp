#pragma once

#include <string_view>
#include <vector>

namespace tenon::gmsh {

struct Token {
    enum class Kind { name, number, text, sign };

    Kind kind = Kind::sign;
    std::string_view spelling;  ///< A view of the script. Text has its quotes.
    int depth = 0;              ///< The brackets of any kind around it.
};

/// A .geo script without its comments. Whatever Gmsh would refuse still gives some tokens.
std::vector<Token> read_tokens(std::string_view script);

}  // namespace tenon::gmsh
