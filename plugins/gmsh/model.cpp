#include "model.hpp"

#include <set>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/words.hpp"
#include "tenon/sdk/excerpt.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::gmsh {
namespace {

bool is_script(const std::string& name) {
    return lower_extension(name) == ".geo" || lower_extension(name) == ".geo_unrolled";
}

class ModelReader {
public:
    explicit ModelReader(IncludeSearch& search) : search_(search) {}

    void add_script(const ModelFile& file) {
        static ParsedFiles<std::vector<Mark>> parsed;

        if (!seen_.insert(file.name).second) {
            return;
        }
        if (!file.location) {
            model_.is_complete = false;
            return;
        }

        Script script{.file = file, .marks = parsed.get(*file.location, read_marks)};
        for (const Mark& mark : *script.marks) {
            if (mark.kind == Mark::Kind::include || mark.kind == Mark::Kind::file ||
                mark.kind == Mark::Kind::part_of_name) {
                follow(script, mark);
            }
        }
        model_.scripts.push_back(std::move(script));
    }

    Model take() { return std::move(model_); }

private:
    void follow(Script& script, const Mark& mark) {
        const std::optional<ModelFile> target = find_beside(script.file, mark.name);
        if (!target) {
            refuse_if_needed(script.file, mark);
            return;
        }

        script.staged_names[mark.name] = target->name;
        if (mark.kind == Mark::Kind::include || is_script(target->name)) {
            add_script(*target);
        }
    }

    /// Gmsh looks only in the folder of the script that holds the name.
    std::optional<ModelFile> find_beside(const ModelFile& holder, const std::string& name) {
        const Path folder = holder.seen_as.parent_path();
        if (folder.empty() || name.starts_with('/')) {
            return search_.find(holder, name);
        }
        return search_.find(search_.main(), (folder / name).string());
    }

    static void refuse_if_needed(const ModelFile& holder, const Mark& mark) {
        if (mark.kind != Mark::Kind::include) {
            return;
        }
        const std::string text = read_file(*holder.location);
        if (text.find("FileExists") != std::string::npos) {
            return;
        }

        Fault place;
        place_at_offset(place, text, mark.offset);
        throw Error(Fault{
            .code = "SOURCE_MISSING",
            .message = fmt::format("{}, line {}: there is no file '{}' to include",
                                   holder.seen_as.string(), place.line, valid_utf8(mark.name)),
            .hint = "correct the name, or give the file under `files`",
            .pointer = "/geometry"});
    }

    IncludeSearch& search_;
    Model model_;
    std::set<std::string> seen_;
};

}  // namespace

std::vector<const Mark*> Model::marks_of(Mark::Kind kind) const {
    std::vector<const Mark*> found;
    for (const Script& script : scripts) {
        for (const Mark& mark : *script.marks) {
            if (mark.kind == kind) {
                found.push_back(&mark);
            }
        }
    }
    return found;
}

bool is_cad_file(const std::string& name) {
    static const std::set<std::string> extensions = {".step", ".stp",  ".iges",
                                                     ".igs",  ".brep", ".brp"};
    return extensions.contains(lower_extension(name));
}

Model read_model(IncludeSearch& search, const std::vector<InputFile>& inputs) {
    ModelReader reader(search);

    // Gmsh reads the options that were saved with a file whenever it opens that file.
    if (const auto options = search.find(search.main(), search.main().name + ".opt")) {
        reader.add_script(*options);
    }

    for (const InputFile& input : inputs) {
        const std::optional<ModelFile> file =
            is_script(input.name) ? search.find(search.main(), input.name) : std::nullopt;
        if (file) {
            reader.add_script(*file);
        }
    }
    return reader.take();
}

}  // namespace tenon::gmsh
