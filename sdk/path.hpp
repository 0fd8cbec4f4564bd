#pragma once

#include <string_view>

#include <boost/filesystem/path.hpp>

namespace tenon {

using Path = boost::filesystem::path;

/// True for a path that cannot leave its directory: relative, with no empty, "." or ".." part.
bool is_inner_path(std::string_view path);

/// True if `path` is `directory` or lies below it. Compares text, and touches no disk.
bool is_within(std::string_view path, std::string_view directory);

/// The absolute form, with every link in the part that exists resolved.
Path resolved_path(const Path& path);

}  // namespace tenon
