// Each archive here is an output root as the first Tenon with that format wrote it. Every later
// Tenon must pass these tests on it. make.sh writes one.

#include <vector>

#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/project.hpp"

using namespace tenon;
using namespace tenon::test;

namespace {

Path golden_directory() {
    return source_directory() / "tests/golden";
}

struct GoldenProject : Project {
    /// The test ends unless the command succeeds.
    Finished require(const std::vector<std::string>& arguments) const {
        Finished finished = tenon(arguments);
        BOOST_TEST_REQUIRE(finished.status == 0, arguments.front() << ": " << finished.err);
        return finished;
    }

    /// The older first.
    std::vector<std::string> runs() const {
        std::vector<std::string> found;
        for (const DirectoryEntry& entry : list_directory(path("outputs"))) {
            if (entry.name.starts_with("run-")) {
                found.push_back("outputs/" + entry.name);
            }
        }
        return found;
    }
};

void for_each_archive(const std::function<void(const GoldenProject&)>& examine) {
    int archives = 0;
    for (const DirectoryEntry& entry : list_directory(golden_directory())) {
        if (!entry.name.ends_with(".tar.gz")) {
            continue;
        }
        ++archives;

        const GoldenProject project;
        const Invocation unpack{.argv = {"tar", "-xf", (golden_directory() / entry.name).string()},
                                .directory = project.directory()};
        BOOST_TEST_REQUIRE(run_program(unpack).status == 0);

        BOOST_TEST_CONTEXT(entry.name) {
            examine(project);
        }
    }
    BOOST_TEST(archives > 0);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(archives_tests)

BOOST_AUTO_TEST_CASE(the_runs_and_the_store_verify) {
    for_each_archive([](const GoldenProject& project) {
        BOOST_TEST_REQUIRE(project.runs().size() == 2U);
        project.require_verifies(project.runs().front());

        const json::value verified =
            project
                .require({"verify", "outputs/latest", "--strict", "--key", "public.pem", "--json"})
                .json();
        BOOST_TEST(verified.at("rechecked") == 7);
        BOOST_TEST(verified.at("promoted") == 1);

        const json::value store = project.require({"store", "inspect", "outputs", "--json"}).json();
        BOOST_TEST(store.at("objects").as_array().size() == 4U);
        BOOST_TEST(store.at("references").as_array().size() == 18U);
    });
}

BOOST_AUTO_TEST_CASE(a_run_is_read_whole) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> expected = {
        {{"show", "outputs/latest"}, "values.square is 9"},
        {{"show", "outputs/latest", "make@n=2"}, "seed.txt"},
        {{"why", "outputs/latest", "scale.write"}, "env.NUMBER changed"},
        {{"logs", "outputs/latest", "fail"}, "sorry"},
        {{"replay", "outputs/latest", "--values-only", "--json"}, "\"left_out\":1"}};

    for_each_archive([&](const GoldenProject& project) {
        for (const auto& [arguments, text] : expected) {
            BOOST_TEST(contains(project.require(arguments).out, text));
        }

        const Finished compared =
            project.require({"diff", project.runs().front(), "outputs/latest"});
        BOOST_TEST(contains(compared.out, "2 -> 3"));

        project.require({"report", "outputs/latest", "-o", "page.html"});
        BOOST_TEST(contains(project.read("page.html"), "scale.write@n=2"));
    });
}

BOOST_AUTO_TEST_CASE(a_run_can_be_shared) {
    for_each_archive([](const GoldenProject& project) {
        project.require({"promote", "outputs/latest", "table", "table", "table.csv"});
        BOOST_TEST(project.read("table.csv") == "n,scaled\n1,3\n2,12\n");

        project.require({"export", "outputs/latest", "copy"});
        project.require({"verify", "copy", "--strict", "--key", "public.pem"});
    });
}

BOOST_AUTO_TEST_CASE(the_root_takes_a_new_run_whose_format_has_an_archive) {
    for_each_archive([](const GoldenProject& project) {
        const Path document = golden_directory() / "study/flow.yaml";
        const RunReply reply = project.run_ok({"-o", "outputs"}, document.string());
        project.require({"store", "inspect", "outputs"});

        const std::string version =
            reply.record("run.schema.json").at("version").as_string().c_str();
        const std::string archive = "format-" + version.substr(version.find('/') + 1) + ".tar.gz";
        BOOST_TEST(project.exists(golden_directory() / archive), "make.sh must write " << archive);
    });
}

BOOST_AUTO_TEST_SUITE_END()
