#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/json.hpp"

namespace tenon::octave {

struct Signature {
    std::vector<std::string> arguments;
    std::vector<std::string> results;
};

/// Each name that is read outside functions, or as a global -> offsets of statements. Whichever way
/// the script goes, it passes one of them shortly before it first reads the name. None is inside a
/// loop.
using FirstReads = std::map<std::string, std::set<std::size_t>>;

/// What matters of an .m file.
struct Script {
    std::optional<Signature> function;  ///< Of a function file.

    std::set<std::string> names;
    std::set<std::string> globals;
    std::vector<std::string> texts;
    std::vector<std::string> path_texts;  ///< The texts in calls of `addpath`.

    FirstReads first_reads;
};

Script read_script(std::string_view text);

/// The text with a call of tenon_give before the first reads of each parameter, so that neither
/// `clear` nor the script's own default has the last word. Every line keeps its number.
std::string with_parameters_given(std::string_view text, const json::object& parameters);

}  // namespace tenon::octave
