#include "stranger.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(debian_package_tests)

// The package is unpacked, and apt only simulates its installation, so that the test changes
// nothing on the machine.
BOOST_FIXTURE_TEST_CASE(it_declares_what_it_needs_and_runs_the_study, Stranger) {
    shell(R"(cpack --config "$BUILD/CPackConfig.cmake" -B made
        mv made/tenon_*.deb tenon.deb
        rm -r made
        dpkg-deb --extract tenon.deb root)");

    const std::string depends = shell("dpkg-deb --field tenon.deb Depends");
    for (const char* library : {"libc6 ", "libstdc++6 ", "libboost-filesystem", "libssl3",
                                "libyaml-0-2", "libcsv3", "libfmt", "libarchive13", "libpugixml"}) {
        BOOST_TEST(contains(depends, library));
    }
    BOOST_TEST(depends.find("-dev") == std::string::npos, depends);
    BOOST_TEST(depends.find("ngspice") == std::string::npos, depends);

    const std::string suggests = shell("dpkg-deb --field tenon.deb Suggests");
    for (const char* package : {"ngspice,", "calculix-ccx,", "libreoffice-calc-nogui,", "g++,"}) {
        BOOST_TEST(contains(suggests, package));
    }
    BOOST_TEST(suggests.find("conda") == std::string::npos, suggests);

    BOOST_TEST(contains(shell("apt-get install --simulate --no-install-recommends ./tenon.deb"),
                        "Inst tenon "));
    BOOST_TEST(shell("ls root") == "usr\n");
    for (const char* file : {"man/man1/tenon.1.gz", "bash-completion/completions/tenon",
                             "zsh/vendor-completions/_tenon", "doc/tenon/README.md"}) {
        BOOST_TEST(exists(Path("root/usr/share") / file), file);
    }

    check_study_runs_from("root/usr");
}

BOOST_AUTO_TEST_SUITE_END()
