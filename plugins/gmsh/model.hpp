#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "script.hpp"
#include "tenon/sdk/include_search.hpp"

namespace tenon::gmsh {

struct Script {
    ModelFile file;
    std::shared_ptr<const std::vector<Mark>> marks;

    /// Of the files that it names and that exist.
    std::map<std::string, std::string> staged_names;
};

/// The .geo scripts of a geometry. A CAD file has none.
struct Model {
    std::vector<Script> scripts;
    bool is_complete = true;  ///< False while a script has yet to come from another node.

    std::vector<const Mark*> marks_of(Mark::Kind kind) const;
};

/// Whether the name is that of a STEP, IGES or BREP file.
bool is_cad_file(const std::string& name);

/// Follows every name of a file from the search's main file, and from the scripts among `inputs`.
/// A missing Include, of which Gmsh only warns, is refused.
Model read_model(IncludeSearch& search, const std::vector<InputFile>& inputs);

}  // namespace tenon::gmsh
