#include "tenon/sdk/adaptor/python_imports.hpp"

#include <algorithm>
#include <cctype>

#include "tenon/sdk/adaptor/file_walk.hpp"
#include "tenon/sdk/parsed_files.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

/// Dotted names. A relative one starts with a dot.
using PythonModules = std::vector<std::string>;

bool is_dotted_name_character(char character) {
    const auto byte = static_cast<unsigned char>(character);
    return std::isalnum(byte) != 0 || byte >= 0x80 || character == '_' || character == '.';
}

/// Removes the first statement from the text, and returns its names and keywords.
std::vector<std::string> take_python_statement(std::string_view& text) {
    std::vector<std::string> words;
    bool is_bracketed = false;

    while (!text.empty()) {
        const auto word_end = std::ranges::find_if_not(text, is_dotted_name_character);
        const std::size_t length = word_end - text.begin();
        if (length > 0) {
            words.emplace_back(text.substr(0, length));
            text.remove_prefix(length);
            continue;
        }

        const char mark = text.front();
        text.remove_prefix(1);
        if (mark == '#') {
            text.remove_prefix(std::min(text.find('\n'), text.size()));
        } else if (mark == '\\') {
            text.remove_prefix(std::min(text.find_first_not_of("\r\n"), text.size()));
        } else if (mark == '(' || mark == ')') {
            is_bracketed = mark == '(' && words.size() == 3 && words[0] == "from";
        } else if (mark == ';' || mark == ':' || (mark == '\n' && !is_bracketed)) {
            break;
        }
    }
    return words;
}

/// `from a import b` gives a and a.b, since b may be a module.
PythonModules imported_modules(std::string_view text) {
    PythonModules modules;
    text = without_bom(text);

    while (!text.empty()) {
        const std::vector<std::string> words = take_python_statement(text);

        std::string package;
        std::size_t first = 1;
        if (words.size() >= 3 && words[0] == "from" && words[2] == "import") {
            modules.push_back(words[1]);
            package = words[1].ends_with('.') ? words[1] : words[1] + '.';
            first = 3;
        } else if (words.empty() || words[0] != "import") {
            continue;
        }

        for (std::size_t i = first; i < words.size(); ++i) {
            if (words[i] != "as" && words[i - 1] != "as") {
                modules.push_back(package + words[i]);
            }
        }
    }
    return modules;
}

/// The files that importing the module may run, from the main file's folder.
std::vector<std::string> module_files(std::string_view module, const ModelFile& importer) {
    Path folder = module.starts_with('.') ? importer.seen_as : Path();
    while (module.starts_with('.')) {
        folder = folder.parent_path();
        module.remove_prefix(1);
    }

    std::vector<std::string> files;
    for (const std::string_view part : split(module, '.')) {
        if (!part.empty()) {
            folder /= std::string(part);
            files.push_back(folder.string() + ".py");
            files.push_back(folder.string() + "/__init__.py");
        }
    }
    return files;
}

}  // namespace

void find_python_imports(IncludeSearch& search) {
    static ParsedFiles<PythonModules> remembered;

    FileWalk walk(search.main());
    while (const std::optional<ModelFile> importer = walk.next()) {
        if (!status_of(*importer->location).is_file()) {
            continue;
        }

        const auto modules = remembered.get(*importer->location, imported_modules);
        for (const std::string& module : *modules) {
            for (const std::string& reference : module_files(module, *importer)) {
                if (const std::optional<ModelFile> file = search.find(search.main(), reference)) {
                    walk.add(*file);
                }
            }
        }
    }
}

FoundSources python_script_sources(const SourcesRequest& request) {
    const json::value* script = request.parameters.if_contains("script");
    if (script == nullptr) {
        return {};
    }

    IncludeSearch search(request, std::string(script->as_string()));
    find_python_imports(search);
    return search.found();
}

}  // namespace tenon
