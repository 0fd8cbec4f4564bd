// The host is compiled only once more for all that needs a build of its own: by a parent project,
// from a git URL, against conda-forge's Boost.

#include <iostream>

#include <fmt/format.h>

#include "stranger.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(fetched_source_tests)

namespace {

constexpr const char* parent_project = R"(cmake_minimum_required(VERSION 3.25)
project(parent LANGUAGES CXX)

include(FetchContent)
set(TENON_BUNDLED_PLUGINS command ngspice)
FetchContent_Declare(Tenon GIT_REPOSITORY file://${REPOSITORY} GIT_TAG main OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(Tenon)

add_subdirectory(${tenon_SOURCE_DIR}/examples/embedding embedding)
add_subdirectory(${tenon_SOURCE_DIR}/examples/cpp-plugin plugin EXCLUDE_FROM_ALL)
add_library(own STATIC own.cpp)
)";

struct Parent : Stranger {
    /// The files as they are now, committed or not.
    void make_repository() const {
        shell(R"(git init --quiet --bare --initial-branch main tenon.git
            export GIT_DIR=$PWD/tenon.git GIT_WORK_TREE=$SOURCE
            cd "$SOURCE"
            git add CMakeLists.txt sdk registry workflow framework plugins examples
            git -c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false \
                commit --quiet --message Snapshot)");
    }

    /// False without micromamba.
    bool install_current_boost() {
        if (shell("command -v micromamba || true").empty()) {
            return false;
        }

        shell(
            "micromamba create --yes --quiet --prefix \"$PWD/conda\" --override-channels "
            "--channel conda-forge 'libboost-devel>=1.88'");
        env["Boost_ROOT"] = path("conda").string();

        // That Boost needs the newer C++ library that lies beside it.
        env["LDFLAGS"] = fmt::format("-L{0} -Wl,-rpath,{0}", path("conda/lib").string());
        return true;
    }

    void check_parent_is_untouched() const {
        BOOST_TEST(contains(read("build/CMakeCache.txt"), "\nCMAKE_BUILD_TYPE:STRING=\n"));
        BOOST_TEST(!exists("build/compile_commands.json"));
        BOOST_TEST(!exists("build/CPackConfig.cmake"));

        const std::string own_commands = shell("ninja -C build -t commands own");
        BOOST_TEST(own_commands.find("-Wall") == std::string::npos, own_commands);
        BOOST_TEST(own_commands.find("-fvisibility") == std::string::npos, own_commands);

        shell("cmake --install build --prefix installed");
        BOOST_TEST(!exists("installed"));
    }

    void check_builds_only_what_is_needed() const {
        BOOST_TEST(
            shell(
                "cd build/_deps/tenon-build; find . -name '*.so' -o -name tenon -type f | sort") ==
            "./lib/tenon/plugins/command.so\n./lib/tenon/plugins/ngspice.so\n");

        // A plugin of the parent's own needs only the SDK.
        const std::string commands = shell("ninja -C build -t commands tenon_plugin_sorter");
        BOOST_TEST(contains(commands, "libtenon_sdk.a"));
        BOOST_TEST(commands.find("/framework/") == std::string::npos);
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_parent_project_builds_the_host_and_runs_the_study, Parent) {
    make_repository();
    write("parent/CMakeLists.txt", parent_project);
    write("parent/own.cpp", "");
    const bool has_current_boost = install_current_boost();

    // Each library is one unoptimised file, which is the least work for the compiler.
    shell(R"(cmake -S parent -B build -DREPOSITORY="$PWD/tenon.git" \
            -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
        cmake --build build)");

    check_embedding("build/embedding/embedding", "build/_deps/tenon-src/examples");
    check_parent_is_untouched();
    check_builds_only_what_is_needed();

    // The loader's cause is taken out of Boost's own wording.
    write("junk/junk.so", std::string(200, 'x'));
    BOOST_TEST(contains(shell("! TENON_PLUGIN_PATH=junk build/embedding/embedding a b c 2>&1"),
                        "junk.so: invalid ELF header\n"));

    if (has_current_boost) {
        BOOST_TEST(contains(shell("ldd build/embedding/embedding | grep boost"), "/conda/lib/"));
    } else {
        std::cout << "skipped the current Boost, and used the system's: there is no micromamba\n";
    }
}

BOOST_AUTO_TEST_SUITE_END()
