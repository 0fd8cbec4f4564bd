#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tenon::gmsh {

/// A place in a .geo script that the adaptor reads or edits.
struct Mark {
    enum class Kind {
        assignment,    ///< `name = value;`, unless the value uses the name. The place is the value.
        constant,      ///< A name in DefineConstant or Exists, which may be set before the script.
        include,       ///< `Include "name";`. The place is the quoted name.
        file,          ///< The same for Merge, ShapeFromFile and a field's FileName.
        part_of_name,  ///< Text in such a statement that computes its file's name.
        mesh_command,  ///< `Mesh 3;`. The place is empty and lies before it.
        exit_command,
    };

    /// What a variable holds, as far as the script shows it.
    enum class Type { unknown, number, text, list };

    Kind kind = Kind::assignment;
    std::string name;
    Type type = Type::unknown;
    std::size_t offset = 0;
    std::size_t size = 0;
};

/// In the order of the script. No two places overlap.
std::vector<Mark> read_marks(std::string_view script);

}  // namespace tenon::gmsh
