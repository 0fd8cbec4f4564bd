#include "clips.hpp"

#include <set>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "project.hpp"
#include "references.hpp"
#include "tenon/sdk/adaptor/formats/editable_xml.hpp"
#include "tenon/sdk/adaptor/linked_files.hpp"
#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/plugin.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::shotcut {
namespace {

class ClipFinder {
public:
    ClipFinder(IncludeSearch& search, const json::object& fields, const ModelFile& holder,
               std::string root)
        : search_(search), fields_(fields), holder_(holder), root_(std::move(root)) {}

    /// Nothing for a sequence of pictures.
    std::optional<ModelFile> follow(const Reference& reference) {
        if (std::optional<ModelFile> file = find(reference.path)) {
            names_.insert(file->name);
            reference.point_at(file->name);
            return file;
        }
        if (numbered_path(reference.path, 0).empty() || !follow_sequence(reference)) {
            refuse_parameter("/project",
                             valid_utf8(fmt::format("{} uses {}, which is missing",
                                                    holder_.seen_as.string(), reference.path)),
                             valid_utf8(fmt::format("put it there, or give it in `files` as {}",
                                                    bare_name(reference.path))));
        }
        return std::nullopt;
    }

    /// The staged names of all that was found.
    const std::set<std::string>& names() const { return names_; }

private:
    std::optional<ModelFile> find(const std::string& path) {
        const ModelFile& main = search_.main();
        if (const std::optional<std::string> given = swapped_name(fields_, path)) {
            return search_.find(main, *given);
        }
        if (Path(path).is_absolute()) {
            return search_.find(main, path);
        }

        // Beside the project first, since a project's folder is often moved or copied whole.
        std::optional<ModelFile> file =
            search_.find(main, (holder_.seen_as.parent_path() / path).string());
        return file || root_.empty() ? file : search_.find(main, root_ + '/' + path);
    }

    /// MLT looks on until 100 numbers in a row are missing. What another node has yet to make
    /// would never be.
    bool follow_sequence(const Reference& reference) {
        constexpr int longest_gap = 100;

        std::optional<ModelFile> last;
        long number = first_number(reference);
        for (int gap = 0; gap < longest_gap && (!last || last->location); ++gap) {
            if (std::optional<ModelFile> file = find(numbered_path(reference.path, number++))) {
                names_.insert(file->name);
                last = std::move(file);
                gap = -1;
            }
        }

        if (last) {
            reference.point_at(
                (Path(last->name).parent_path() / bare_name(reference.path)).string());
        }
        return last.has_value();
    }

    IncludeSearch& search_;
    const json::object& fields_;
    const ModelFile& holder_;
    std::string root_;
    std::set<std::string> names_;
};

/// Goes into the projects that a project holds. melt would follow a ring of them without end.
class ProjectWalk {
public:
    ProjectWalk(IncludeSearch& search, const json::object& fields,
                std::optional<Path> step_directory)
        : search_(search), fields_(fields), step_directory_(std::move(step_directory)) {}

    void follow(const ModelFile& holder, pugi::xml_document& project) {
        pugi::xml_node root = project.document_element();
        ClipFinder finder(search_, fields_, holder, root.attribute("root").value());
        root.remove_attribute("root");

        open_.insert(holder.name);
        for (const Reference& reference : references_in(project)) {
            const std::optional<ModelFile> file = finder.follow(reference);
            if (file && reference.service.is_producer() && is_project_name(file->name)) {
                follow_inner(*file, reference, project);
            }
        }
        open_.erase(holder.name);

        linked_.insert(finder.names().begin(), finder.names().end());
        for (const Service& service : services_in(project)) {
            note_mentioned_files(service);
            note_font(service, holder);
        }
    }

    const std::vector<FontUse>& fonts() const { return fonts_; }

    void require_all_files_used() const {
        if (is_complete_) {
            require_linked_swaps(fields_, linked_);
        }
    }

private:
    /// Markup, such as rich text, and what is switched off may name a file too.
    void note_mentioned_files(const Service& service) {
        if (!fields_.contains("files")) {
            return;
        }

        for (const pugi::xpath_node& found :
             service.element().select_nodes("@* | property/@value | property/text()")) {
            const std::string_view value = found.attribute().as_string(found.node().value());
            if (!service.is_disabled() && value.find('<') == std::string_view::npos) {
                continue;
            }

            for (const json::key_value_pair& file : fields_.at("files").as_object()) {
                if (value.find(file.key_c_str()) != std::string_view::npos) {
                    linked_.insert(file.key());
                }
            }
        }
    }

    void note_font(const Service& service, const ModelFile& holder) {
        const std::string family(trimmed(service.get("family")));
        if (!family.empty() && !service.is_disabled()) {
            const std::string user = fmt::format("the {} '{}' of {}", service.element().name(),
                                                 service.get("id"), holder.seen_as.string());
            fonts_.push_back({.families = {family}, .user = user});
        }
    }

    void follow_inner(const ModelFile& file, const Reference& reference,
                      const pugi::xml_document& outer) {
        if (!file.location) {
            is_complete_ = false;
            return;
        }
        if (open_.contains(file.name)) {
            refuse_parameter("/project", valid_utf8(file.seen_as.string()) + " holds itself");
        }
        if (!visited_.insert(file.name).second) {
            return;
        }

        pugi::xml_document inner = read_project(file);
        const bool keeps_own_mode = is_listed(reference.service.kind(), "consumer xml-clip") ||
                                    reference.prefix == "consumer:";
        if (!keeps_own_mode) {
            require_same_video_mode(outer, inner, file.seen_as.string());
        }

        follow(file, inner);
        if (step_directory_) {
            adapt_for_melt(inner, *step_directory_);
            write_edited_xml(inner, *step_directory_, file.name);
        }
    }

    IncludeSearch& search_;
    const json::object& fields_;
    std::optional<Path> step_directory_;
    std::set<std::string> open_;
    std::set<std::string> visited_;
    std::set<std::string> linked_;
    std::vector<FontUse> fonts_;
    bool is_complete_ = true;  ///< False if an inner project has yet to be made.
};

/// A link to the file, under a plain name.
std::string plain_alias(const Path& step_directory, const std::string& name) {
    const Path folder = "tenon-clips";

    const Path alias = folder / (Digest::of(name).hex() + Path(name).extension().string());
    if (!is_present(step_directory / alias)) {
        make_directory(step_directory / folder);
        boost::filesystem::create_symlink("../" + name, step_directory / alias);
    }
    return alias.string();
}

}  // namespace

std::vector<FontUse> follow_clips(IncludeSearch& search, pugi::xml_document& project,
                                  const json::object& fields,
                                  const std::optional<Path>& step_directory) {
    ProjectWalk walk(search, fields, step_directory);
    walk.follow(search.main(), project);
    walk.require_all_files_used();
    return walk.fonts();
}

void adapt_for_melt(pugi::xml_document& project, const Path& step_directory) {
    pugi::xpath_node_set removable = project.select_nodes("//consumer | //filter | //transition");
    removable.sort(true);
    for (const pugi::xpath_node& found : removable) {
        if (Service(found.node()).is_disabled() || is_listed(found.node().name(), "consumer")) {
            found.parent().remove_child(found.node());
        }
    }

    for (const Reference& reference : references_in(project)) {
        // Shotcut saves every clip so. One that cannot be read would then be rendered as blank.
        if (reference.service.kind() == "avformat-novalidate") {
            reference.service.set("mlt_service", "avformat");
        }

        const bool is_misread = reference.path.find_first_of("?%:\\+<") != std::string::npos;
        if (is_misread && is_present(step_directory / reference.path)) {
            reference.point_at(plain_alias(step_directory, reference.path));
        }
    }

    // Otherwise names would be from the project's own folder, whose path may be misread too.
    set_xml_attribute(project.document_element(), "root", ".");
}

}  // namespace tenon::shotcut
