#pragma once

#include <string>

#include <fmt/format.h>

#include "tenon/sdk/shell_word.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/project.hpp"

namespace tenon::test {

/// Runs the commands of a page of the manual in the project, with the `tenon` on its
/// PATH, and gives what they print. The test ends unless each does as the page shows.
inline std::string follow_page(const Project& project, const std::string& page) {
    const Path reader = source_directory() / "tests/manual/reader.py";
    return project.shell(
        fmt::format("{} -B {} {}", system_python, shell_word(reader.string()), shell_word(page)));
}

}  // namespace tenon::test
