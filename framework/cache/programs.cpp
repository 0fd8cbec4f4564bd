#include "tenon/cache/programs.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/text.hpp"

namespace tenon::cache {
namespace {

std::string application_variable(const registry::Route& route) {
    std::string name = "TENON_";
    for (const unsigned char character : route.provider()) {
        name += std::isalnum(character) != 0 ? static_cast<char>(std::toupper(character)) : '_';
    }
    return name;
}

/// The program that the user has chosen for a route, if any.
std::optional<std::string> chosen_program(const registry::Route& route,
                                          const ApplicationPaths& chosen) {
    if (const auto given = chosen.find(route.provider()); given != chosen.end()) {
        return given->second.string();
    }
    std::optional<std::string> value = environment_value(application_variable(route));
    return value && !value->empty() ? value : std::nullopt;
}

std::optional<Path> locate_named_program(const std::string& name) {
    if (name.find('/') == std::string::npos) {
        return find_program(name, search_directories(step_search_path()));
    }
    const Path path = boost::filesystem::absolute(name);
    return is_executable_file(path) ? std::optional(path) : std::nullopt;
}

}  // namespace

std::optional<std::string> environment_value(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

std::optional<Path> user_directory(const std::string& variable, const std::string& in_home) {
    // A relative path would depend on the working directory.
    if (const auto value = environment_value(variable); value && value->starts_with('/')) {
        return Path(*value);
    }
    if (const auto home = environment_value("HOME"); home && home->starts_with('/')) {
        return Path(*home) / in_home;
    }
    return std::nullopt;
}

std::string step_search_path() {
    return environment_value("PATH").value_or("/usr/local/bin:/usr/bin:/bin");
}

std::vector<std::string> search_directories(std::string_view search_path) {
    std::vector<std::string> directories;
    for (std::string_view directory : split(search_path, ':')) {
        while (directory.size() > 1 && directory.ends_with('/')) {
            directory.remove_suffix(1);
        }
        if (directory.starts_with('/')) {
            directories.emplace_back(directory);
        }
    }
    return directories;
}

bool is_executable_file(const Path& path) {
    struct stat status{};
    return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
           ::access(path.c_str(), X_OK) == 0;
}

std::optional<Path> find_program(const std::string& name,
                                 const std::vector<std::string>& directories) {
    for (const std::string& directory : directories) {
        Path candidate = Path(directory) / name;
        if (is_executable_file(candidate)) {
            return candidate;
        }
    }
    return std::nullopt;
}

std::optional<Path> find_application(const registry::Route& route, const ApplicationPaths& chosen) {
    if (const std::optional<std::string> program = chosen_program(route, chosen)) {
        return locate_named_program(*program);
    }
    for (const std::string& program : route.description().application->programs) {
        if (std::optional<Path> found = locate_named_program(program)) {
            return found;
        }
    }
    return std::nullopt;
}

Fault missing_application(const registry::Route& route, const ApplicationPaths& chosen) {
    const ApplicationDeclaration& application = *route.description().application;
    const std::optional<std::string> program = chosen_program(route, chosen);

    const std::string cause = program ? fmt::format("'{}' is not an executable file", *program)
                                      : std::string("it is not on PATH");
    const std::string install =
        application.package.empty() ? "install it" : "install the package " + application.package;
    return {.code = "APPLICATION_MISSING",
            .message = fmt::format("{} needs {}, but {}", route.name(), application.name, cause),
            .hint = fmt::format("{}, or point to a copy with {}=PATH or --application {}=PATH",
                                install, application_variable(route), route.provider())};
}

}  // namespace tenon::cache
