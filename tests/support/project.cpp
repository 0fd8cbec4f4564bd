#include "tenon/support/project.hpp"

#include <boost/test/unit_test.hpp>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/sanitizers.hpp"

namespace tenon::test {

int RunReply::count(std::string_view wanted) const {
    return reply.at("counts").at(wanted).to_number<int>();
}

Fault RunReply::fault(std::size_t index) const {
    BOOST_TEST_REQUIRE(reply.as_object().contains("faults"), out);
    return from_json<std::vector<Fault>>(reply.at("faults")).at(index);
}

json::value RunReply::record(const std::string& path) const {
    return parse_record_json(read_file(directory / path));
}

json::value RunReply::trace(const std::string& node_id) const {
    return record("nodes/" + node_id + "/trace.json");
}

std::string RunReply::output(const std::string& node_id, const std::string& path) const {
    return read_file(directory / "nodes" / node_id / "outputs" / path);
}

std::string RunReply::cases_with(std::string_view wanted) const {
    std::string ids;
    for (const DirectoryEntry& entry : list_directory(directory / "nodes")) {
        if (trace(entry.name).at("status").as_string() == wanted) {
            ids += (ids.empty() ? "" : " ") + entry.name;
        }
    }
    return ids;
}

RunReply to_run_reply(Finished finished) {
    RunReply run;
    static_cast<Finished&>(run) = std::move(finished);
    BOOST_TEST_REQUIRE(!run.out.empty(), "status " << run.status << ": " << run.err);

    run.reply = run.json();
    if (const json::value* directory = run.reply.as_object().if_contains("run")) {
        run.directory = directory->as_string().c_str();
    }
    return run;
}

// The tests neither use nor disturb the plugins and the memory of whoever runs them.
Project::Project()
    : env{{"XDG_CACHE_HOME", (build_directory() / "tests/user-cache").string()},
          {"XDG_DATA_HOME", (build_directory() / "tests/user-data").string()},
          {"XDG_STATE_HOME", (build_directory() / "tests/user-state").string()},
          {"TENON_PLUGIN_PATH", ""}} {}

Invocation Project::invocation(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), program_under_test().string());
    return {.argv = std::move(arguments), .directory = directory(), .env = env};
}

Finished Project::tenon(std::vector<std::string> arguments) const {
    return run_program(invocation(std::move(arguments)));
}

RunReply Project::run(std::vector<std::string> options, const std::string& document) const {
    options.insert(options.begin(), {"run", document, "--json"});
    return to_run_reply(tenon(std::move(options)));
}

RunReply Project::run_ok(std::vector<std::string> options, const std::string& document) const {
    RunReply reply = run(std::move(options), document);
    BOOST_TEST_REQUIRE(reply.status == 0, reply.out << reply.err);
    return reply;
}

void Project::require_verifies(const Path& run) const {
    const Finished verified = tenon({"verify", "--strict", run.string()});
    BOOST_TEST_REQUIRE(verified.status == 0, verified.out << verified.err);
}

std::string Project::shell(const std::string& script) const {
    const Finished finished = run_program(
        {.argv = {"bash", "-euo", "pipefail", "-c", script}, .directory = directory(), .env = env});
    BOOST_TEST_REQUIRE(finished.status == 0, script << ": " << finished.out << finished.err);
    return finished.out;
}

void Project::copy_example(const std::string& name) const {
    const Path example = source_directory() / "examples" / name;
    for (const DirectoryEntry& entry : list_below(example)) {
        if (entry.type != FileType::file || is_within(entry.name, "outputs")) {
            continue;
        }
        const std::string bytes = read_file(example / entry.name);
        if (status_of(example / entry.name).executable) {
            write_program(entry.name, bytes);
        } else {
            write(entry.name, bytes);
        }
    }
}

}  // namespace tenon::test
