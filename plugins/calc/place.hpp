#pragma once

#include <string>
#include <vector>

#include <boost/describe/class.hpp>

#include "tenon/sdk/json.hpp"

namespace tenon::calc {

/// Some cells, as a document names them. It has an address or a name.
struct Place {
    std::string text;     ///< As written.
    std::string pointer;  ///< Of the field that holds it.
    std::string sheet;    ///< Empty if none is named.
    std::string address;  ///< "B2" or "B2:D9".
    std::string name;     ///< Of a range, or of a whole sheet.
};

BOOST_DESCRIBE_STRUCT(Place, (), (sheet, address, name))

/// Those of every field, the ones that are written to first.
std::vector<Place> places_of(const json::object& fields);

/// The sheets that the workbook gets unless it has them: `sheets`, and in a blank workbook each
/// that a place writes to. Throws INVALID_VALUE for a name that Calc does not allow.
std::vector<std::string> added_sheets(const json::object& fields);

}  // namespace tenon::calc
