#include "references.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/path.hpp"

namespace tenon::shotcut {
namespace {

bool names_no_file(const Service& service, std::string_view value) {
    const bool is_generated = service.is_colour() ||
                              is_listed(service.kind(), "noise tone count blipflash blank") ||
                              service.kind().starts_with("frei0r.");
    const bool is_inline = value.starts_with('<') || value.starts_with("color:") ||
                           value.starts_with("colour:") ||
                           (value.starts_with('+') && value.ends_with(".txt"));
    if (value.empty() || is_inline) {
        return true;
    }
    if (service.is_producer()) {
        return is_generated || is_listed(value, "noise: tone: count: blank");
    }

    // "%luma01.pgm" is one of MLT's own wipes, and `results` may be a measurement.
    const std::string extension = Path(std::string(value)).extension().string();
    return value.starts_with('%') || extension.empty() ||
           extension.find(' ') != std::string::npos || parse_double(extension).has_value();
}

Reference split_reference(const Service& service, const std::string& property) {
    Reference reference{.service = service, .property = property};
    std::string_view value = trimmed(service.get(property.c_str()));

    const std::size_t colon = value.find(':');
    const bool has_speed =
        property == "resource" && service.kind() == "timewarp" && colon != std::string_view::npos;
    const bool has_loader =
        colon != std::string_view::npos &&
        is_listed(value.substr(0, colon), "avformat consumer file pixbuf plain qimage xml");
    if (has_speed || has_loader) {
        reference.prefix = value.substr(0, colon + 1);
        value.remove_prefix(colon + 1);
    }

    const std::size_t mark = value.rfind('?');
    if (mark != std::string_view::npos && !value.substr(0, mark).ends_with('\\') &&
        value.find_first_of("=:", mark) != std::string_view::npos) {
        reference.query = value.substr(mark);
        value = value.substr(0, mark);
    }

    reference.path = boost::replace_all_copy(std::string(value), "\\?", "?");
    return reference;
}

}  // namespace

void Reference::point_at(const std::string& new_path) const {
    service.set(property.c_str(), prefix + boost::replace_all_copy(new_path, "?", "\\?") + query);
}

std::vector<Reference> references_in(const pugi::xml_document& project) {
    std::vector<Reference> references;
    for (const Service& service : services_in(project)) {
        for (const std::string_view name : split(file_properties, ' ')) {
            const std::string property(name);
            if (!service.is_disabled() &&
                !names_no_file(service, trimmed(service.get(property.c_str())))) {
                references.push_back(split_reference(service, property));
            }
        }
    }
    return references;
}

std::string numbered_path(const std::string& pattern, long number) {
    constexpr std::size_t longest_width = 2;

    const std::size_t start = pattern.rfind('%');
    if (start == std::string::npos) {
        return {};
    }
    const std::size_t end = pattern.find_first_not_of("0123456789", start + 1);
    if (end == std::string::npos || pattern[end] != 'd' || end - start - 1 > longest_width) {
        return {};
    }

    const int width = std::stoi('0' + pattern.substr(start + 1, end - start - 1));
    return fmt::format("{}{:0{}}{}", pattern.substr(0, start), number, width,
                       pattern.substr(end + 1));
}

long first_number(const Reference& reference) {
    constexpr std::string_view key = "begin";
    constexpr double largest = 1e9;

    const std::size_t at = reference.query.find(key);
    std::string_view text = reference.service.get("begin");
    if (at != std::string::npos) {
        text = std::string_view(reference.query).substr(at + key.size());
        text.remove_prefix(text.empty() ? 0 : 1);
    }
    const double number = parse_double(text.substr(0, text.find('&'))).value_or(0);
    return static_cast<long>(std::clamp(number, 0.0, largest));
}

}  // namespace tenon::shotcut
