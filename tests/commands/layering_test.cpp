#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/scratch.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(layering_tests)

namespace {

/// From the ground up.
constexpr std::array<std::string_view, 12> layers = {"sdk",      "pack",     "registry", "workflow",
                                                     "store",    "evidence", "cache",    "runtime",
                                                     "parallel", "report",   "host",     "cli"};

/// A folder that is not listed stands above all, and so nothing may include it.
std::ptrdiff_t height_of(std::string_view layer) {
    return std::ranges::find(layers, layer) - layers.begin();
}

/// A plugin sees what the SDK does.
std::string_view layer_of(std::string_view file) {
    const std::vector<std::string_view> parts = split(file, '/');
    if (parts[0] == "plugins") {
        return "sdk";
    }
    return parts[0] == "framework" ? parts[1] : parts[0];
}

bool is_forbidden(std::string_view file, std::string_view line) {
    if (!line.starts_with("#include ")) {
        return false;
    }

    const std::vector<std::string_view> parts = split(line.substr(line.find(' ') + 2), '/');
    if (std::ranges::count(parts, "..") > 0) {
        return true;
    }
    return parts.size() > 2 && parts[0] == "tenon" &&
           height_of(parts[1]) > height_of(layer_of(file));
}

std::string upward_includes(const Path& tree) {
    std::vector<std::string> found;
    for (const std::string folder : {"sdk", "registry", "workflow", "framework", "plugins"}) {
        for (const DirectoryEntry& entry : list_below(tree / folder)) {
            const std::string file = folder + '/' + entry.name;
            if (!file.ends_with("pp") || entry.type != FileType::file) {
                continue;
            }
            for_each_line(tree / file, [&](std::string_view line) {
                if (is_forbidden(file, line)) {
                    found.push_back(file);
                }
            });
        }
    }
    return fmt::to_string(fmt::join(found, " "));
}

}  // namespace

BOOST_AUTO_TEST_CASE(no_folder_includes_what_stands_above_it) {
    BOOST_TEST(upward_includes(source_directory()) == "");

    for (const DirectoryEntry& entry : list_directory(source_directory() / "framework")) {
        BOOST_TEST(
            (entry.type != FileType::directory || height_of(entry.name) < std::ssize(layers)),
            "framework/" << entry.name << " has no place among the layers");
    }
}

BOOST_AUTO_TEST_CASE(an_upward_include_is_found) {
    const Scratch tree;
    tree.write("sdk/a.hpp", "#include <tenon/registry/route.hpp>\n");
    tree.write("workflow/b.cpp", "#include \"../framework/store/store.hpp\"\n");
    tree.write("framework/cache/c.cpp", "#include \"tenon/host/host.hpp\"\n");
    tree.write("framework/cache/d.cpp", "#include \"tenon/evidence/seal.hpp\"\n");
    tree.write("plugins/x/e.cpp", "#include \"tenon/workflow/step.hpp\"\n");

    BOOST_TEST(upward_includes(tree.directory()) ==
               "sdk/a.hpp workflow/b.cpp framework/cache/c.cpp plugins/x/e.cpp");
}

BOOST_AUTO_TEST_SUITE_END()
