#include "tenon/sdk/path.hpp"

#include <algorithm>
#include <cerrno>

#include <boost/filesystem/operations.hpp>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {

bool is_inner_path(std::string_view path) {
    if (path.find('\0') != std::string_view::npos) {
        return false;
    }
    return std::ranges::none_of(split(path, '/'), [](std::string_view part) {
        return part.empty() || part == "." || part == "..";
    });
}

bool is_within(std::string_view path, std::string_view directory) {
    if (!path.starts_with(directory)) {
        return false;
    }
    return path.size() == directory.size() || directory.ends_with('/') ||
           path[directory.size()] == '/';
}

Path resolved_path(const Path& path) {
    // Boost's own exception may lack the path, as for a link to a pipe.
    boost::system::error_code code;
    Path resolved = boost::filesystem::weakly_canonical(boost::filesystem::absolute(path), code);
    if (code) {
        errno = code.value();
        throw_system_error("resolve", path.string());
    }

    while (resolved.filename_is_dot()) {
        resolved = resolved.parent_path();
    }
    return resolved;
}

}  // namespace tenon
