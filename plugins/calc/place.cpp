#include "place.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::calc {
namespace {

/// Only in capitals, or a misspelt name such as "tax1" would quietly be a far-off cell.
bool is_cell_address(std::string_view text) {
    constexpr std::size_t most_letters = 3;

    const std::size_t letters = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return letters >= 1 && letters <= most_letters &&
           text.find_first_not_of("0123456789", letters) == std::string_view::npos;
}

std::string unquoted_sheet(std::string_view sheet) {
    if (sheet.starts_with('$')) {
        sheet.remove_prefix(1);
    }
    if (sheet.size() < 2 || !sheet.starts_with('\'') || !sheet.ends_with('\'')) {
        return std::string(sheet);
    }
    return boost::replace_all_copy(std::string(sheet.substr(1, sheet.size() - 2)), "''", "'");
}

Place parse_place(std::string_view text, std::string pointer) {
    Place place{.text = std::string(text), .pointer = std::move(pointer)};

    const std::size_t separator = text.find_last_of(".!'");
    if (separator != std::string_view::npos && text[separator] != '\'') {
        place.sheet = unquoted_sheet(text.substr(0, separator));
        text.remove_prefix(separator + 1);
    }

    std::string address(text);
    std::erase(address, '$');
    const std::vector<std::string_view> corners = split(address, ':');
    if (corners.size() <= 2 && std::ranges::all_of(corners, is_cell_address)) {
        place.address = address;
    } else {
        place.name = unquoted_sheet(text);
    }
    return place;
}

std::vector<Place> written_places(const json::object& fields) {
    std::vector<Place> places;
    for (const std::string field : {"cells", "formulas", "tables", "images"}) {
        for (const json::key_value_pair& entry : fields.at(field).as_object()) {
            places.push_back(parse_place(entry.key(), '/' + field + pointer_step(entry.key())));
        }
    }
    return places;
}

void add_sheet(std::vector<std::string>& sheets, const std::string& name,
               const std::string& pointer) {
    if (name.find_first_of("[]*?:/\\") != std::string::npos || name.starts_with('\'') ||
        name.ends_with('\'')) {
        refuse_parameter(pointer, fmt::format("'{}' cannot be the name of a sheet", name),
                         "leave out [ ] * ? : / \\ and any apostrophe at either end");
    }
    if (std::ranges::find(sheets, name) == sheets.end()) {
        sheets.push_back(name);
    }
}

}  // namespace

std::vector<Place> places_of(const json::object& fields) {
    std::vector<Place> places = written_places(fields);

    for (const std::string field : {"goal_seek", "read", "csv"}) {
        if (!fields.contains(field)) {
            continue;
        }
        for (const json::key_value_pair& entry : fields.at(field).as_object()) {
            if (const json::string* text = entry.value().if_string()) {
                places.push_back(parse_place(*text, '/' + field + pointer_step(entry.key())));
            }
        }
    }
    return places;
}

std::vector<std::string> added_sheets(const json::object& fields) {
    std::vector<std::string> sheets;
    for (const json::value& name : fields.at("sheets").as_array()) {
        add_sheet(sheets, std::string(name.as_string()), "/sheets");
    }

    if (!fields.contains("workbook")) {
        for (const Place& place : written_places(fields)) {
            if (!place.sheet.empty()) {
                add_sheet(sheets, place.sheet, place.pointer);
            }
        }
    }
    return sheets;
}

}  // namespace tenon::calc
