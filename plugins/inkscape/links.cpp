#include "links.hpp"

#include <set>

#include <boost/algorithm/string/predicate.hpp>
#include <fmt/format.h>

#include "drawing.hpp"
#include "style.hpp"
#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/percent_encoding.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::inkscape {
namespace {

constexpr const char* link_query =
    "//*[contains(' image use feImage linearGradient radialGradient pattern textPath tref ',"
    " concat(' ', local-name(), ' '))]/@*[local-name()='href']";

bool is_drawing(const std::string& name) {
    return boost::iends_with(name, ".svg") || boost::iends_with(name, ".svgz");
}

bool is_style_sheet(const std::string& name) {
    return boost::iends_with(name, ".css");
}

bool is_font(std::string_view name) {
    return boost::iends_with(name, ".ttf") || boost::iends_with(name, ".otf");
}

bool is_address(std::string_view link) {
    return boost::contains(link, "://") && !link.starts_with("file://");
}

bool stays_inside(std::string_view link) {
    return link.empty() || link.starts_with('#') || link.starts_with("data:");
}

class LinkFollower {
public:
    LinkFollower(IncludeSearch& search, const json::object& fields,
                 std::optional<Path> step_directory)
        : search_(search),
          fields_(fields),
          step_directory_(std::move(step_directory)),
          walk_(search.main()) {}

    LinkedStyles follow_all(pugi::xml_document& drawing) {
        while (const std::optional<ModelFile> file = walk_.next()) {
            holder_ = *file;
            has_changed_ = false;

            if (holder_.name == search_.main().name) {
                follow_drawing(drawing);
            } else if (is_drawing(holder_.name)) {
                follow_linked_drawing();
            } else {
                follow_style_sheet();
            }
        }

        if (walk_.is_complete()) {
            require_linked_swaps(fields_, linked_);
        }
        return std::move(styles_);
    }

private:
    void follow_linked_drawing() {
        pugi::xml_document linked = read_drawing(holder_);
        follow_drawing(linked);
        if (step_directory_ && has_changed_) {
            write_edited_xml(linked, *step_directory_, holder_.name);
        }
    }

    void follow_style_sheet() {
        const std::string sheet = with_staged_links(read_file(holder_.location.value()));
        if (step_directory_ && has_changed_) {
            write_step_file(*step_directory_, holder_.name, sheet);
        }
        styles_.sheets.push_back(sheet);
    }

    void follow_drawing(pugi::xml_document& drawing) {
        for (const pugi::xpath_node& found : drawing.select_nodes(link_query)) {
            const std::string_view link = trimmed(found.attribute().value());
            if (!stays_inside(link)) {
                found.attribute().set_value(staged_link(link).c_str());

                // Where the file was when the drawing was saved.
                found.parent().remove_attribute("sodipodi:absref");
            }
        }

        for (const pugi::xpath_node& found : drawing.select_nodes("//@*[contains(., 'url(')]")) {
            found.attribute().set_value(with_staged_links(found.attribute().value()).c_str());
        }
        for (const pugi::xpath_node& found :
             drawing.select_nodes("//*[local-name()='style']/text()")) {
            found.node().set_value(with_staged_links(found.node().value()).c_str());
        }
    }

    std::string with_staged_links(std::string_view style) {
        return with_style_links(style, [this](std::string_view link, bool is_import) {
            return staged_style_link(link, is_import);
        });
    }

    /// Inkscape ignores an address, and a font that is for browsers.
    std::string staged_style_link(std::string_view link, bool is_import) {
        if (stays_inside(link) || is_address(link)) {
            return std::string(link);
        }
        if (is_import) {
            return staged_name(std::string(link));
        }

        // A rule may list a font in several formats, of which only some were handed on.
        const std::string path(link.substr(0, link.find('#')));
        if (is_font(path) && is_there(path)) {
            return staged_name(path);
        }
        return is_drawing(path) && is_there(percent_decoded(path)) ? staged_link(link)
                                                                   : std::string(link);
    }

    /// The name in `files` that replaces a link, or else the link from the main drawing's folder.
    std::string from_main(const std::string& path) const {
        const Path whole = Path(path).is_absolute() ? path : holder_.seen_as.parent_path() / path;
        return swapped_name(fields_, whole.string()).value_or(whole.string());
    }

    bool is_there(const std::string& path) {
        return search_.find(search_.main(), from_main(path)).has_value();
    }

    /// From the folder of the staged holder.
    std::string staged_name(const std::string& path) {
        const std::optional<ModelFile> found = search_.find(search_.main(), from_main(path));
        if (!found) {
            refuse_parameter(
                "/drawing",
                valid_utf8(fmt::format("{} refers to {}, which is missing",
                                       holder_.seen_as.string(), path)),
                valid_utf8("put it there, or give it in `files` as " + bare_name(path)));
        }

        const ModelFile& file = *found;
        linked_.insert(file.name);
        if (is_drawing(file.name) || is_style_sheet(file.name)) {
            walk_.add(file);
        } else if (is_font(file.name)) {
            styles_.fonts.push_back(file.name);
        }

        const Path folder = Path(holder_.name).parent_path();
        std::string name =
            folder.empty() ? file.name : Path(file.name).lexically_relative(folder).string();
        has_changed_ = has_changed_ || name != path;
        return name;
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
    const json::object& fields_;
    std::optional<Path> step_directory_;
    FileWalk walk_;
    std::set<std::string> linked_;
    LinkedStyles styles_;

    ModelFile holder_;
    bool has_changed_ = false;  ///< Whether a link of the holder has another name once staged.
};

}  // namespace

LinkedStyles follow_links(IncludeSearch& search, pugi::xml_document& drawing,
                          const json::object& fields, const std::optional<Path>& step_directory) {
    return LinkFollower(search, fields, step_directory).follow_all(drawing);
}

}  // namespace tenon::inkscape
