#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/path.hpp"

// Seeds come from the project's own examples, and from the string literals of its tests.

namespace tenon::fuzz {

/// Name -> bytes.
using Files = std::map<std::string, std::string>;

/// Every file below a folder.
Files files_below(const Path& folder);

/// The files of examples/ that have this extension.
std::vector<std::string> example_texts(std::string_view extension);

/// The files of a folder of examples/routes. A sprite that is listed in hexadecimal is decoded.
Files route_example(const std::string& name);

/// The distinct string literals in the C++ and JSON files at or below these paths, which start from
/// the top of the project. Adjacent literals are joined.
std::vector<std::string> literals_in(const std::vector<Path>& paths);

/// The tests of a plugin: a folder of that name, and files whose names start with it.
std::vector<Path> tests_of(const std::string& plugin);

void append(std::vector<std::string>& seeds, const std::vector<std::string>& more);

/// Several files in one input: a head, and then each file after a line "@@@ name".
struct Bundle {
    std::string head;
    std::vector<std::pair<std::string, std::string>> files;

    static Bundle parse(std::string_view text);

    std::string text() const;
};

}  // namespace tenon::fuzz
