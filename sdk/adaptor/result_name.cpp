#include "tenon/sdk/adaptor/result_name.hpp"

#include <climits>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/plugin.hpp"

namespace tenon {
namespace {

std::string name_with_extension(std::string_view stem, std::string_view extension) {
    return extension.empty() ? std::string(stem) : fmt::format("{}.{}", stem, extension);
}

}  // namespace

std::string written_name(std::string_view extension) {
    return name_with_extension("tenon-result", extension);
}

std::string result_name(const json::object& fields, std::string_view extension) {
    std::string name = name_with_extension(fields.at("name").as_string(), extension);
    if (!is_inner_path(name) || name.find('/') != std::string::npos || name.size() > NAME_MAX) {
        refuse_parameter("/name", fmt::format("'{}' cannot be the name of a file", name),
                         "give a name without '/', of at most 250 bytes");
    }
    return name;
}

void name_result(const StepRequest& request, std::string_view extension) {
    const Path written = request.directory / written_name(extension);
    const Path result = request.directory / result_name(request.parameters, extension);
    if (written == result) {
        return;
    }

    remove_tree(result);
    if (is_present(written)) {
        rename_path(written, result);
    }
}

}  // namespace tenon
