#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "script.hpp"
#include "tenon/sdk/include_search.hpp"

namespace tenon::octave {

/// The main file and the .m files that it uses.
struct Model {
    std::optional<Signature> function;  ///< If the main file is a function.
    std::vector<ModelFile> scripts;     ///< The files that read a parameter as a variable.
    std::set<std::string> globals;      ///< The names that any of the files declares so.
};

/// Finds the model's files, and refuses parameters and values that it does not have.
Model read_model(IncludeSearch& search, const std::vector<InputFile>& inputs,
                 const json::object& fields);

}  // namespace tenon::octave
