#include "tenon/host/plugin_project.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon_build.hpp"

// A new project is the example "cpp-plugin" under another name.

namespace tenon::host {
namespace {

constexpr const char* model_project = "examples/cpp-plugin";
constexpr const char* model_plugin_name = "sorter";
constexpr std::array model_project_files = {"CMakeLists.txt", "README.md",    "plugin.cpp",
                                            "schema.json",    "example.yaml", "words.txt",
                                            "test.sh"};

/// It becomes part of a route, of a CMake target, and of file names.
void require_plugin_name(const std::string& name) {
    constexpr std::size_t longest = 64;
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '.';
    };

    if (name.empty() || name.size() > longest ||
        std::isalpha(static_cast<unsigned char>(name.front())) == 0 ||
        !std::ranges::all_of(name, is_plain)) {
        throw Error("BAD_USAGE", fmt::format("'{}' cannot name a plugin", name),
                    fmt::format("use up to {} letters, digits, '_', '-' and '.', and start with a "
                                "letter",
                                longest));
    }
    if (name.starts_with("tenon.")) {
        throw Error("BAD_USAGE", "names that start with 'tenon.' are those of Tenon's own routes",
                    "put your own project or organisation in front, as in 'acme.solver'");
    }
}

std::string quoted_for_cmake(std::string text) {
    for (const char* special : {"\\", "\"", "$", ";"}) {
        boost::replace_all(text, special, std::string("\\") + special);
    }
    return '"' + text + '"';
}

std::map<std::string, std::string> plugin_project_texts(const Path& prefix,
                                                        const std::string& name) {
    std::map<std::string, std::string> texts;
    for (const char* file : model_project_files) {
        texts[file] = read_file(prefix / build::data_directory / model_project / file);
        boost::replace_all(texts[file], model_plugin_name, name);
    }

    boost::replace_first(
        texts.at("CMakeLists.txt"), "find_package(Tenon REQUIRED)",
        fmt::format("find_package(Tenon REQUIRED HINTS {})", quoted_for_cmake(prefix.string())));
    return texts;
}

}  // namespace

PluginProject make_plugin_project(const Host& host, const std::string& name,
                                  const Path& directory) {
    require_plugin_name(name);
    const std::map<std::string, std::string> texts = plugin_project_texts(host.prefix(), name);

    PluginProject project{.directory = claim_empty_directory(directory), .route = name + "/1"};
    for (const auto& [file, text] : texts) {
        write_new_file(project.directory / file, text);
        project.files.push_back(file);
    }
    return project;
}

Path claim_empty_directory(const Path& directory) {
    Path resolved = resolved_path(directory);
    const FileStatus status = status_of(resolved);
    if (status.exists() && (!status.is_directory() || !list_directory(resolved).empty())) {
        throw Error(Fault{
            .code = "BAD_USAGE",
            .message = fmt::format("{} exists and is not an empty directory", directory.string()),
            .hint = "name a new directory",
            .path = resolved.string()});
    }

    make_directories(resolved);
    return resolved;
}

}  // namespace tenon::host
