// Holds every installed route to the same promises. A new plugin is covered by being built.

#include <cstdlib>
#include <iostream>

#include "evidence_project.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"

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
        plugin_ = described.at("plugin").as_string();
    }

    void check() const {
        const RunReply reply = check_conformance();

        check_snapshots(reply);
        BOOST_TEST(tenon({"store", "inspect", reply.directory.parent_path().string()}).status == 0);

        const Finished exported = tenon({"export", reply.directory.string(), "copy"});
        BOOST_TEST_REQUIRE(exported.status == 0, exported.err);
        remove_tree(path("project"));
        require_verifies("copy");
        BOOST_TEST(check_without_tenon("copy") >= 2);
    }

private:
    /// Gives the run that those checks made and verified, so that no application starts twice.
    RunReply check_conformance() const {
        RunReply reply = to_run_reply(
            tenon({"plugin", "check", plugin_, "--route", route_, "--keep", "project", "--json"}));
        BOOST_TEST_REQUIRE(reply.status == 0, reply.out << reply.err);

        reply.directory = reply.reply.at("runs").at(route_).as_string().c_str();
        return reply;
    }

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
    std::string plugin_;
};

bool wants_all_applications() {
    return std::getenv("TENON_ALL_APPLICATIONS") != nullptr;
}

/// "freecad.assembly" for "tenon.freecad.assembly/1".
std::string short_name(const std::string& route) {
    const std::size_t start = route.find('.') + 1;
    return route.substr(start, route.find('/') - start);
}

/// Name -> text. Running an example in place leaves a directory, which is no part of it.
json::object files_in(const Path& folder) {
    json::object files;
    for (const DirectoryEntry& entry : list_directory(folder)) {
        if (entry.type == FileType::file) {
            files[entry.name] = read_file(folder / entry.name);
        }
    }
    return files;
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_route_conforms_and_leaves_an_export_that_verifies) {
    const json::value registry = Project().tenon({"doctor", "--json"}).json();
    BOOST_TEST(compact_json(registry.at("faults")) == "[]");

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
                BOOST_TEST(!wants_all_applications(), "TENON_ALL_APPLICATIONS is set");
            }
        }
    }
    BOOST_TEST(checked > 0);
}

BOOST_AUTO_TEST_CASE(each_route_has_its_example_under_examples) {
    Project project;
    project.env["TENON_PLUGIN_PATH"] = "";
    const json::value registry = project.tenon({"routes", "--json"}).json();

    int application_routes = 0;
    for (const json::value& entry : registry.at("routes").as_array()) {
        const std::string route(entry.at("route").as_string());
        BOOST_TEST_INFO_SCOPE(route);

        const std::string name = short_name(route);
        const json::value described = project.tenon({"describe", route, "--json"}).json();
        BOOST_TEST(described.at("example").as_object().contains("example.yaml"));
        BOOST_TEST(canonical_json(described.at("example")) ==
                   canonical_json(files_in(source_directory() / "examples/routes" / name)));

        if (name != "command" && name != "table" && name != "plot") {
            ++application_routes;
        }
    }

    if (wants_all_applications()) {
        BOOST_TEST(application_routes == 22);
    }
}

BOOST_AUTO_TEST_SUITE_END()
