#include "driven_macros.hpp"

#include <deque>

#include <fmt/format.h>

#include "embedded.hpp"
#include "macro.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::imagej {
namespace {

class MacroTree {
public:
    explicit MacroTree(IncludeSearch& search) : search_(search) {}

    /// Returns the name of its edited copy.
    std::string add(const ModelFile& file) {
        const std::string copy =
            copies_.empty() ? driven_macro : fmt::format("tenon-macro-{}.ijm", copies_.size());

        const auto [entry, is_new] = copies_.emplace(file.name, copy);
        if (is_new && file.location) {
            pending_.push_back(file);
        }
        return entry->second;
    }

    std::map<std::string, std::string> edit_all(const json::object& fields,
                                                const std::string& opening) {
        std::map<std::string, std::string> texts;
        for (; !pending_.empty(); pending_.pop_front()) {
            const ModelFile file = pending_.front();
            const std::string text = valid_utf8(without_bom(read_file(*file.location)));

            Macro macro(text);
            if (texts.empty()) {
                macro.set_parameters(fields.at("parameters").as_object());
                macro.require_variables(fields.at("values").as_array());
                macro.start_with(opening);
            }
            macro.end_instead_of_quitting();
            macro.relink_files([&](const std::string& name, bool is_macro) {
                return staged_name(file, name, is_macro);
            });
            texts[copies_.at(file.name)] = macro.edited();
        }
        return texts;
    }

private:
    std::optional<std::string> staged_name(const ModelFile& from, const std::string& name,
                                           bool is_macro) {
        const std::optional<ModelFile> file =
            name.empty() ? std::nullopt : search_.find(from, name);
        if (!file) {
            return std::nullopt;
        }
        return is_macro ? add(*file) : file->name;
    }

    IncludeSearch& search_;
    std::map<std::string, std::string> copies_;
    std::deque<ModelFile> pending_;
};

}  // namespace

std::map<std::string, std::string> driven_macros(IncludeSearch& search, const json::object& fields,
                                                 const std::string& opening) {
    MacroTree tree(search);
    tree.add(search.main());
    return tree.edit_all(fields, opening);
}

std::string measuring_macro(json::object measure, const std::string& opening) {
    if (measure.contains("threshold")) {
        const json::value threshold = measure.at("threshold");
        measure.erase("threshold");
        measure[threshold.is_array() ? "limits" : "method"] = threshold;
    }

    Macro macro(embedded::measure_ijm);
    macro.set_parameters(measure);
    macro.start_with(opening);
    return macro.edited();
}

}  // namespace tenon::imagej
