// Holds every installed route to the same promises. It names none, so a new plugin is covered by
// being built.

#include <cstdlib>
#include <iostream>

#include "evidence_project.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(every_route_tests)

namespace {

class RouteExample : public EvidenceProject {
public:
    explicit RouteExample(std::string route) : route_(std::move(route)) {
        env["TENON_PLUGIN_PATH"] = "";

        const json::value described = tenon({"describe", route_, "--json"}).json();
        BOOST_TEST(described.at("retained_inputs").as_bool());
        for (const json::key_value_pair& file : described.at("example").as_object()) {
            write("project/" + std::string(file.key()), file.value().as_string());
        }
    }

    void check() const {
        const RunReply reply = run({}, "project/example.yaml");
        BOOST_TEST_REQUIRE(reply.status == 0, reply.out << reply.err);

        check_snapshots(reply);
        require_verifies(reply.directory);
        BOOST_TEST(tenon({"store", "inspect", "project/outputs"}).status == 0);

        const Finished exported = tenon({"export", reply.directory.string(), "copy"});
        BOOST_TEST_REQUIRE(exported.status == 0, exported.err);
        remove_tree(path("project"));
        require_verifies("copy");
        BOOST_TEST(check_without_tenon("copy") >= 2);
    }

private:
    std::string retained_schema(const Path& directory) const {
        return tenon({"store", "read", (directory / "schema.snapshot.json").string()}).out;
    }

    std::string offered_schema(std::vector<std::string> options) const {
        options.insert(options.begin(), {"schema", route_});
        return canonical_json(parse_json(tenon(std::move(options)).out));
    }

    void check_snapshots(const RunReply& reply) const {
        if (reply.record("authored.json").at("version").as_string() == route_) {
            BOOST_TEST(retained_schema(reply.directory) == offered_schema({}));
        }

        const std::string expanded = offered_schema({"--expanded"});
        int cases = 0;
        for (const DirectoryEntry& entry : list_directory(reply.directory / "nodes")) {
            if (reply.trace(entry.name).at("route").as_string() == route_) {
                BOOST_TEST(retained_schema(reply.directory / "nodes" / entry.name) == expanded);
                ++cases;
            }
        }
        BOOST_TEST(cases > 0);
    }

    std::string route_;
};

}  // namespace

BOOST_AUTO_TEST_CASE(each_example_leaves_a_snapshot_and_an_export_that_verifies) {
    const json::value registry = Project().tenon({"doctor", "--json"}).json();
    BOOST_TEST(compact_json(registry.at("faults")) == "[]");

    const bool wants_all = std::getenv("TENON_ALL_APPLICATIONS") != nullptr;
    int checked = 0;
    for (const json::value& entry : registry.at("routes").as_array()) {
        const std::string route(entry.at("route").as_string());
        BOOST_TEST_CONTEXT(route) {
            const RouteExample example(route);
            const json::value* application = entry.as_object().if_contains("application");
            if (application == nullptr || application->at("status").as_string() == "found") {
                example.check();
                ++checked;
            } else {
                std::cout << "left out " << route << ": its application is not installed\n";
                BOOST_TEST(!wants_all, "TENON_ALL_APPLICATIONS is set");
            }
        }
    }
    BOOST_TEST(checked > 0);
}

BOOST_AUTO_TEST_SUITE_END()
