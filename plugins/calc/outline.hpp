#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tenon::calc {

struct Link {
    /// A path from the workbook's folder, an absolute path, or a URL that is no local file.
    std::string target;

    bool is_data = false;  ///< Cells, as opposed to a picture.
};

/// What a workbook tells without being opened in Calc.
struct Outline {
    bool is_known = false;  ///< False for a format that only Calc can read, such as .xls.
    std::vector<std::string> sheets;
    std::vector<std::string> names;  ///< Of ranges.
    std::vector<Link> links;
};

/// Reads OpenDocument, zipped or flat, and Office Open XML. Throws DAMAGED_FILE.
Outline read_outline(std::string_view bytes);

}  // namespace tenon::calc
