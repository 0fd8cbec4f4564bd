#include "workbook.hpp"

#include <algorithm>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "outline.hpp"
#include "place.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::calc {
namespace {

std::shared_ptr<const Outline> outline_of(const ModelFile& file) {
    static ParsedFiles<Outline> remembered;

    if (!file.location) {
        return std::make_shared<const Outline>();
    }
    if (status_of(*file.location).is_directory()) {
        refuse_parameter("/workbook", fmt::format("{} is a directory, not a workbook", file.name));
    }

    try {
        return remembered.get(*file.location, read_outline);
    } catch (const Error& error) {
        if (error.fault().code != "DAMAGED_FILE") {
            throw;
        }
        refuse_parameter("/workbook", fmt::format("{} cannot be read as a workbook: {}", file.name,
                                                  error.fault().message));
    }
}

/// Calc ignores capitals in names. Those outside ASCII are left to it.
bool may_be_among(const std::string& name, const std::vector<std::string>& known) {
    return character_count(name) != name.size() ||
           std::ranges::any_of(known,
                               [&](const std::string& one) { return boost::iequals(one, name); });
}

void require_places(const Outline& outline, const json::object& fields) {
    std::vector<std::string> sheets = added_sheets(fields);
    sheets.insert(sheets.begin(), outline.sheets.begin(), outline.sheets.end());

    for (const Place& place : places_of(fields)) {
        if (!place.sheet.empty() && !may_be_among(place.sheet, sheets)) {
            refuse_parameter(place.pointer,
                             fmt::format("the workbook has no sheet '{}'", place.sheet),
                             choices_hint(place.sheet, sheets, "add it under `sheets`, or use"));
        }

        const bool may_be_sheet =
            place.pointer.starts_with("/csv/") || place.pointer.starts_with("/read/");
        if (!place.address.empty() || may_be_among(place.name, outline.names) ||
            (may_be_sheet && may_be_among(place.name, sheets))) {
            continue;
        }
        const std::string near_miss = near_miss_hint(place.name, outline.names);
        refuse_parameter(place.pointer, fmt::format("the workbook has no name '{}'", place.name),
                         near_miss.empty() ? "give a named range, or an address in capitals such "
                                             "as Sheet1.B2"
                                           : near_miss);
    }
}

[[noreturn]] void refuse_link(const ModelFile& workbook, const Link& link, std::string_view cause) {
    refuse_parameter(
        "/workbook",
        fmt::format("{} links to {}, which {}", workbook.name, valid_utf8(link.target), cause),
        link.is_data ? "link to a file in or below the workbook's folder, or write `links: keep` "
                       "to use the data that the workbook last saw"
                     : "embed the picture, or link to a file in or below the workbook's folder");
}

/// Calc follows an absolute link to the original, where the read is observed.
void find_linked(IncludeSearch& search, const Link& link) {
    const ModelFile& workbook = search.main();

    if (link.target.find("://") != std::string::npos) {
        refuse_link(workbook, link, "is not a local file");
    }
    if (Path(link.target).lexically_normal().string().starts_with("../")) {
        refuse_link(workbook, link, "lies outside its folder");
    }

    const bool exists = link.target.starts_with('/')
                            ? is_present(link.target)
                            : search.find(workbook, link.target).has_value();
    if (!exists) {
        refuse_link(workbook, link, "does not exist");
    }
}

}  // namespace

void inspect_workbook(IncludeSearch& search, const json::object& fields) {
    const auto outline = outline_of(search.main());
    if (outline->is_known) {
        require_places(*outline, fields);
    }

    // Calc takes a linked workbook's results as they were saved, so its own links do not count.
    for (const Link& link : outline->links) {
        if (!link.is_data || fields.at("links") == "update") {
            find_linked(search, link);
        }
    }
}

}  // namespace tenon::calc
