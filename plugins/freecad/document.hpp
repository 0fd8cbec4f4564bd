#pragma once

#include <memory>
#include <set>
#include <string>

#include "tenon/sdk/path.hpp"

namespace tenon::freecad {

/// What can be told from an .FCStd file without FreeCAD.
struct Document {
    std::set<std::string> objects;  ///< Names and labels.
    std::set<std::string> aliases;  ///< Of the cells of all its spreadsheets.
    std::set<std::string> links;    ///< Other documents, as this one spells them.
    std::set<std::string> files;    ///< What its properties name, such as a font.
};

/// Remembered while the file stays unchanged. Throws DAMAGED_FILE.
std::shared_ptr<const Document> read_document(const Path& location);

}  // namespace tenon::freecad
