#include "tenon/workflow/source_tree.hpp"

#include <sys/stat.h>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/support/checks.hpp"
#include "tenon/support/scratch.hpp"

using namespace tenon;
using namespace tenon::test;
using namespace tenon::workflow;

BOOST_AUTO_TEST_SUITE(source_tree_tests)

namespace {

struct SourceFolder : Scratch {
    Excluded excluded;

    void add(std::initializer_list<const char*> names) const {
        for (const char* name : names) {
            write(name, "");
        }
    }

    void link(const Path& name, const Path& target) const {
        boost::filesystem::create_symlink(target, path(name));
    }

    std::string glob(const std::string& pattern) const {
        return fmt::to_string(fmt::join(match_glob(directory(), pattern, excluded), " "));
    }

    std::string listing() const {
        std::vector<std::string> names;
        for (const DirectoryEntry& entry : list_source_directory(directory(), excluded)) {
            names.push_back(entry.name + (entry.type == FileType::directory ? "/" : ""));
        }
        return fmt::to_string(fmt::join(names, " "));
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_glob_matches_files_as_a_shell_does_and_sorts_by_bytes, SourceFolder) {
    add({"a.c", "B.c", "é.c", ".h.c", "[x].h", "a/b.c", "a/d/e.c", "a/.git/f.c", "dir.c/g.h"});

    const std::pair<const char*, const char*> cases[] = {
        {"*.c", "B.c a.c é.c"},
        {"?.c", "B.c a.c é.c"},
        {"[!a-z].c", "B.c é.c"},
        {".*", ".h.c"},
        {"\\[x].h", "[x].h"},
        {"*/*.c", "a/b.c"},
        {"**/*.c", "B.c a.c a/b.c a/d/e.c é.c"},
        {"**/**/e.c", "a/d/e.c"},
        {"a/**", "a/b.c a/d/e.c"},
        {"./a/d/../*.c", "./a/d/../b.c"},
        {"a/b.c", "a/b.c"},
        {"a", ""},
        {"*/", ""},
        {"a.c/*", ""},
        {"none/*", ""},
        {"", ""},
    };
    for (const auto& [pattern, matches] : cases) {
        BOOST_TEST(glob(pattern) == matches);
    }
    BOOST_TEST(glob(path("a/*.c").string()) == path("a/b.c").string());
}

BOOST_AUTO_TEST_CASE(a_pattern_has_a_fixed_directory) {
    BOOST_TEST(glob_directory("../clips/day*/a.mp4") == "../clips/");
    BOOST_TEST(glob_directory("/clips/a.mp4") == "/clips/");
    BOOST_TEST(glob_directory("**/a.mp4") == "");
}

BOOST_FIXTURE_TEST_CASE(a_walk_that_meets_an_output_root_skips_it_whole, SourceFolder) {
    add({"a/x", "new/x", "old/x", "old/.tenon/x", "old/run-1/x", "run-1/x"});
    excluded.directories = {path("new"), path("not-made-yet")};
    link("last", "old/run-1");
    link("root", "new");

    BOOST_TEST(glob("**/x") == "a/x run-1/x");
    BOOST_TEST(glob("*/x") == "a/x run-1/x");
    BOOST_TEST(glob("old/run-1/*") == "");
    BOOST_TEST(listing() == "a/ a/x run-1/ run-1/x");
}

BOOST_FIXTURE_TEST_CASE(a_walk_that_starts_in_one_skips_only_what_tenon_keeps, SourceFolder) {
    add({"a/cache/x", "run-all.sh", "cache/x", "schemas/x", "run-1/x", "run.tmp-2/x", ".tenon/x"});
    link("latest", "run-1");

    BOOST_TEST(glob("**") == "a/cache/x run-all.sh");
    BOOST_TEST(glob("latest/*") == "");
    BOOST_TEST(listing() == "a/ a/cache/ a/cache/x run-all.sh");
}

BOOST_FIXTURE_TEST_CASE(links_are_followed, SourceFolder) {
    add({"a/x"});
    link("b", "a");
    link("c", "a/x");

    BOOST_TEST(listing() == "a/ a/x b/ b/x c");
    BOOST_TEST(glob("*/x") == "a/x b/x");
    BOOST_TEST(glob("**") == "a/x c");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_a_source_is_named) {
    const std::pair<std::function<void(SourceFolder&)>, const char*> cases[] = {
        {[](SourceFolder& in) { in.link("x", "gone"); }, "/x is a broken link"},
        {[](SourceFolder& in) { in.link("x", "."); }, "/x leads back to a directory that holds it"},
        {[](SourceFolder& in) { in.link("x", "x"); }, "/x: Too many levels of symbolic links"},
        {[](SourceFolder& in) { ::mkfifo(in.path("x").c_str(), 0600); },
         "/x is neither a file nor"},
        {[](SourceFolder& in) { in.add({"x\xE9"}); }, "has a name that is not UTF-8"},
    };
    for (const auto& [damage, message] : cases) {
        SourceFolder folder;
        damage(folder);
        BOOST_TEST(contains(fault_of([&] { folder.listing(); }).message, message));
    }
}

BOOST_FIXTURE_TEST_CASE(a_broken_link_stops_only_a_glob_that_it_matches, SourceFolder) {
    add({"a.c"});
    link("b.h", "gone");

    BOOST_TEST(glob("*.c") == "a.c");
    BOOST_TEST(fault_of([&] { glob("*.h"); }).code == "INVALID_SOURCE");
}

BOOST_AUTO_TEST_SUITE_END()
