#include "links.hpp"

#include <cctype>
#include <charconv>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "drawing.hpp"
#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::inkscape {
namespace {

constexpr const char* link_query =
    "//*[local-name()='image' or local-name()='use' or local-name()='feImage']"
    "/@*[local-name()='href']";

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        unsigned char byte = 0;
        const bool is_escape =
            text.size() >= 3 && text.front() == '%' &&
            std::from_chars(&text[1], &text[1] + 2, byte, 16).ptr == &text[1] + 2 && byte != 0;
        decoded += is_escape ? static_cast<char>(byte) : text.front();
        text.remove_prefix(is_escape ? 3 : 1);
    }
    return decoded;
}

std::string percent_encoded(std::string_view path) {
    std::string encoded;
    for (const unsigned char byte : path) {
        if (std::isalnum(byte) != 0 || byte == '/' || byte == '.' || byte == '_' || byte == '-') {
            encoded += static_cast<char>(byte);
        } else {
            encoded += fmt::format("%{:02X}", byte);
        }
    }
    return encoded;
}

bool is_drawing(const std::string& name) {
    return boost::iends_with(name, ".svg") || boost::iends_with(name, ".svgz");
}

bool is_style_sheet(const std::string& name) {
    return boost::iends_with(name, ".css");
}

class LinkFollower {
public:
    LinkFollower(IncludeSearch& search, FileWalk& walk, const ModelFile& holder)
        : search_(search), walk_(walk), holder_(holder) {}

    void follow_drawing(pugi::xml_document& drawing) {
        for (const pugi::xpath_node& found : drawing.select_nodes(link_query)) {
            const std::string_view link = trimmed(found.attribute().value());
            if (!link.empty() && !link.starts_with('#') && !link.starts_with("data:")) {
                found.attribute().set_value(staged_link(link).c_str());

                // Where the file was when the drawing was saved.
                found.parent().remove_attribute("sodipodi:absref");
            }
        }

        for (const pugi::xpath_node& found :
             drawing.select_nodes("//*[local-name()='style']/text()")) {
            found.node().set_value(with_staged_imports(found.node().value()).c_str());
        }
    }

    /// A sheet that only names an address, as for a web font, is left to be ignored.
    std::string with_staged_imports(std::string_view rest) {
        constexpr std::string_view keyword = "@import";

        std::string sheet;
        for (std::size_t at = rest.find(keyword); at != std::string_view::npos;
             at = rest.find(keyword)) {
            const std::size_t opening = rest.find_first_of("('\"", at);
            const std::size_t start = rest.find_first_not_of("('\" ", opening);
            const std::size_t end = rest.find_first_of(")'\"", start);
            if (end == std::string_view::npos) {
                break;
            }

            const std::string_view link = trimmed(rest.substr(start, end - start));
            sheet += rest.substr(0, start);
            sheet += is_address(link) ? std::string(link) : staged_name(std::string(link));
            rest.remove_prefix(end);
        }
        return sheet += rest;
    }

private:
    static bool is_address(std::string_view link) {
        return boost::contains(link, "://") && !link.starts_with("file://");
    }

    /// From the folder of the staged holder.
    std::string staged_name(const std::string& path) {
        const ModelFile file = follow_link(search_, holder_, path, "/drawing");
        if (is_drawing(file.name) || is_style_sheet(file.name)) {
            walk_.add(file);
        }

        const Path folder = Path(holder_.name).parent_path();
        return folder.empty() ? file.name : Path(file.name).lexically_relative(folder).string();
    }

    std::string staged_link(std::string_view link) {
        constexpr std::string_view file_scheme = "file://";

        if (is_address(link)) {
            refuse_parameter("/drawing",
                             valid_utf8(fmt::format("{} links {}, which is not a file",
                                                    holder_.seen_as.string(), link)),
                             "link a copy of it, or embed it");
        }
        if (link.starts_with(file_scheme)) {
            link.remove_prefix(file_scheme.size());
        }

        const std::string_view path = link.substr(0, link.find('#'));
        return percent_encoded(staged_name(percent_decoded(path))) +
               std::string(link.substr(path.size()));
    }

    IncludeSearch& search_;
    FileWalk& walk_;
    const ModelFile& holder_;
};

}  // namespace

void follow_links(IncludeSearch& search, pugi::xml_document& drawing, bool is_staged) {
    FileWalk walk(search.main());
    while (const std::optional<ModelFile> file = walk.next()) {
        LinkFollower follower(search, walk, *file);

        if (file->name == search.main().name) {
            follower.follow_drawing(drawing);
        } else if (is_drawing(file->name)) {
            pugi::xml_document linked = read_drawing(*file);
            follower.follow_drawing(linked);
            if (is_staged) {
                write_edited_xml(linked, *file->location);
            }
        } else {
            follower.with_staged_imports(read_file(*file->location));
        }
    }
}

}  // namespace tenon::inkscape
