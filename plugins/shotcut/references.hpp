#pragma once

#include <string>
#include <vector>

#include "service.hpp"

namespace tenon::shotcut {

/// A property that names a file, in parts: "2.0:" "clips/a.mp4" "", or "" "f%03d.png" "?begin=1".
struct Reference {
    Service service;
    std::string property;
    std::string prefix;
    std::string path;
    std::string query;

    /// Changes the property, keeping the prefix and the query.
    void point_at(const std::string& new_path) const;
};

/// Of everything that is not switched off.
std::vector<Reference> references_in(const pugi::xml_document& project);

/// The name of one picture of a sequence such as "f%03d.png". Empty if the path is no such pattern.
std::string numbered_path(const std::string& pattern, long number);

/// The number at which MLT starts to look for the pictures of a sequence.
long first_number(const Reference& reference);

}  // namespace tenon::shotcut
