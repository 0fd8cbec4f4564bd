#include "../manual/follow.hpp"
#include "stranger.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(moved_prefix_tests)

namespace {

/// Its program is first on PATH, which is also how CMake finds the package.
struct MovedPrefix : Stranger {
    MovedPrefix() {
        shell(R"(cmake --install "$BUILD" --prefix "$PWD/first"; mv first 'moved here')");
        env["PREFIX"] = path("moved here").string();
        env["PATH"] = env["PREFIX"] + "/bin:" + shell("printf %s \"$PATH\"");
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(it_runs_the_study_and_names_no_other_place, MovedPrefix) {
    check_study_runs_from("moved here");

    BOOST_TEST(shell(R"(! grep -rlF -e "$BUILD" -e "$SOURCE/" -e "$PWD/first" \
                     "$PREFIX"/{include,lib/cmake})") == "");
    BOOST_TEST(contains(shell("MANPATH=\"$PREFIX/share/man\" man -w tenon"), "moved here"));

    // A link to the program is enough, but a copy of it is not.
    shell(R"(ln -s "$PREFIX/bin/tenon" linked; ./linked describe tenon.command/1)");
    BOOST_TEST(contains(shell(R"(cp "$PREFIX/bin/tenon" copied; ! ./copied routes 2>&1)"),
                        "there is no libexec/tenon/tenon-worker [NOT_INSTALLED]"));
}

BOOST_FIXTURE_TEST_CASE(a_new_plugin_has_a_verified_run_after_three_commands, MovedPrefix) {
    shell("tenon plugin new acme.my-tool 'my tool'");
    const std::string tested = shell(R"(cd 'my tool'
        cmake -S . -B build
        cmake --build build
        ctest --test-dir build --verbose)");

    BOOST_TEST(contains(tested, "conforms: "));
    BOOST_TEST(contains(tested, "verified: "));
    BOOST_TEST(contains(tested, "0 tests failed out of 2"));

    // The plugin loads none of the libraries that only other plugins use.
    const std::string needed = shell("readelf -d 'my tool/build/acme.my-tool.so'");
    BOOST_TEST(needed.find("libarchive") == std::string::npos, needed);

    shell(R"(cmake --install 'my tool/build' --prefix "$PREFIX")");
    BOOST_TEST(contains(shell("tenon describe acme.my-tool/1"), "Sorts the lines of a file"));
}

BOOST_FIXTURE_TEST_CASE(a_plugin_built_with_clang_loads_in_this_host, MovedPrefix) {
    env["CXX"] = "clang++-19";
    BOOST_TEST(contains(follow_page(*this, "docs/plugins.md"), "0 tests failed out of 2"));
    BOOST_TEST(contains(shell("readelf -p .comment mine/build/mine.so"), "clang version 19"));
}

BOOST_FIXTURE_TEST_CASE(a_plugin_in_c_needs_only_the_header, MovedPrefix) {
    shell(R"(cp -r "$PREFIX/share/tenon/examples/c-plugin/." .)");
    BOOST_TEST(contains(follow_page(*this, "docs/abi.md"), "conforms: "));

    const std::string sums = shell(R"(
        mkdir -p alone/tenon/sdk
        cp "$PREFIX/include/tenon/sdk/abi.h" alone/tenon/sdk
        cc -std=c99 -pedantic -Wall -Wextra -Werror -shared -fPIC -I alone series.c -o series.so
        tenon plugin check series.so >&2

        root=$'odd "\\\t\001 name'
        tenon run example.yaml -o "$root" --plugin-path build >&2
        tenon verify --strict "$root/latest" --plugin-path build >&2
        cat "$root/latest/results.csv")");

    BOOST_TEST(contains(sums, "10,succeeded,55"));
    BOOST_TEST(contains(sums, "100,succeeded,5050"));
}

BOOST_FIXTURE_TEST_CASE(an_embedding_program_finds_its_prefix_or_is_told, MovedPrefix) {
    shell(R"(cp -r "$PREFIX/share/tenon/examples" .)");
    BOOST_TEST(contains(follow_page(*this, "docs/embedding.md"), "verified 12 cases"));

    shell("mv 'moved here' again");
    const std::string lost = shell("! examples/embedding/build/embedding a b c 2>&1");
    BOOST_TEST(contains(lost, "NOT_INSTALLED: Tenon is not installed in "));
    BOOST_TEST(contains(lost, "set TENON_PREFIX"));

    env["TENON_PREFIX"] = "again";
    check_embedding("examples/embedding/build/embedding", "examples");
}

BOOST_AUTO_TEST_SUITE_END()
