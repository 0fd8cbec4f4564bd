#include <sched.h>

#include <fmt/format.h>

#include "evidence_project.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(adaptors_tests)

namespace {

struct AdaptorProject : EvidenceProject {
    AdaptorProject() { write("flow.yaml", "version: sample.kept/1\n"); }

    /// The same code, with another digest.
    Path another_build(const Path& name) const {
        return write(name, read_file(samples_library()) + '\0');
    }

    json::value listed_route(const std::string& route, std::vector<std::string> options) const {
        options.insert(options.begin(), {"routes", "--json"});
        const json::value reply = tenon(std::move(options)).json();
        for (const json::value& entry : reply.at("routes").as_array()) {
            if (entry.at("route").as_string() == route) {
                return entry;
            }
        }
        return nullptr;
    }
};

std::string codes_of(const std::vector<Fault>& faults) {
    std::string codes;
    for (const Fault& fault : faults) {
        codes += (codes.empty() ? "" : " ") + fault.code;
    }
    return codes;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(an_absent_adaptor_is_a_warning_unless_strict, AdaptorProject) {
    write("flow.yaml", "version: sample.kept/1\naxes: {n: [1, 2]}\nhang_in: ${{ axes.n }}\n");
    const Path run = run_ok().directory;
    env["TENON_PLUGIN_PATH"] = "";

    const VerifyReply lenient = verify(run);
    BOOST_TEST(lenient.summary() == "ok");
    BOOST_TEST(lenient.rechecked == 0);
    BOOST_TEST(codes_of(lenient.warnings) == "ADAPTOR_ABSENT");
    BOOST_TEST(codes_of(verify(run, {"--strict"}).faults) == "ADAPTOR_ABSENT");
    BOOST_TEST(verify(run, {"--plugin-path", samples_library().string()}).rechecked == 2);
    BOOST_TEST(tenon({"export", run.string(), "copy"}).status == 0);
}

BOOST_FIXTURE_TEST_CASE(a_plugin_that_comes_with_a_run_is_never_loaded, AdaptorProject) {
    another_build("samples.so");
    write("flow.yaml", "version: sample.kept/1\ninput: samples.so\n");
    const Path run = run_ok().directory;
    env["TENON_PLUGIN_PATH"] = "";

    Invocation call = invocation({"verify", run.string(), "--strict"});
    call.directory = run / "nodes/kept/inputs/_sources";
    BOOST_TEST(contains(run_program(call).err, "no usable plugin offers the route sample.kept/1"));
}

BOOST_FIXTURE_TEST_CASE(only_another_build_may_disagree, AdaptorProject) {
    const Path run = run_ok().directory;
    const std::string other = another_build("other/samples.so").string();
    BOOST_TEST(verify(run, {"--strict", "--plugin-path", other}).summary() == "ok");

    env["SAMPLE_MISCOUNT"] = "1";
    const VerifyReply same = verify(run);
    BOOST_TEST(same.summary() == "RECHECK_FAILED nodes/kept/trace.json");
    BOOST_TEST(contains(same.faults.at(0).message, "'bytes' is recorded as 0, but is now 1"));

    const VerifyReply lenient = verify(run, {"--plugin-path", other});
    BOOST_TEST(lenient.summary() == "ok");
    BOOST_TEST(codes_of(lenient.warnings) == "ADAPTOR_DISAGREES");
    BOOST_TEST(verify(run, {"--strict", "--plugin-path", other}).summary() ==
               "ADAPTOR_DISAGREES nodes/kept/trace.json");
}

BOOST_FIXTURE_TEST_CASE(a_route_without_a_schema_has_no_snapshot_and_no_cache, AdaptorProject) {
    write("flow.yaml", "version: sample.legacy/1\n");
    run_ok();
    const RunReply second = run_ok();

    BOOST_TEST(second.count("succeeded") == 1);
    BOOST_TEST(list_directory(path("outputs/cache")).empty());
    BOOST_TEST(check_without_tenon(second.directory) == 0);
    require_verifies(second.directory);

    BOOST_TEST(tenon({"export", second.directory.string(), "copy"}).status == 0);
    require_verifies("copy");
    BOOST_TEST(contains(tenon({"schema", "sample.legacy/1"}).err, "declares no schema"));

    write(second.directory / "schema.snapshot.json", "{}");
    BOOST_TEST(verify(second.directory).summary() == "FILE_ADDED schema.snapshot.json");
}

BOOST_FIXTURE_TEST_CASE(a_broken_binding_is_an_error_of_that_route_alone, AdaptorProject) {
    write("broken.yaml", "version: sample.broken/1\n");
    const RunReply refused = run({}, "broken.yaml");
    BOOST_TEST(refused.status == 2);
    BOOST_TEST(refused.fault().code == "INVALID_SCHEMA");
    BOOST_TEST(contains(refused.fault().message, "its schema binding failed"));
    BOOST_TEST(!exists("outputs"));

    BOOST_TEST(listed_route("sample.broken/1", {}).is_null());
    BOOST_TEST(contains(tenon({"routes"}).err, "sample.broken/1"));
    BOOST_TEST(tenon({"schema", "sample.broken/1"}).status == 1);
    require_verifies(run_ok().directory);
}

BOOST_FIXTURE_TEST_CASE(a_crash_or_a_hang_in_a_hook_fails_only_its_node, AdaptorProject) {
    const std::vector<std::array<std::string, 3>> mishaps = {
        {"crash_in: plan", "failed", "PLUGIN_CRASHED"},
        {"crash_in: sources", "failed", "PLUGIN_CRASHED"},
        {"crash_in: execute", "failed", "PLUGIN_CRASHED"},
        {"crash_in: check", "failed", "PLUGIN_CRASHED"},
        {"hang_in: plan", "failed", "PLUGIN_TIMEOUT"},
        {"hang_in: execute", "timed_out", "TIMEOUT"},
        {"hang_in: check", "timed_out", "TIMEOUT"}};

    // Loading is remembered, so the short deadline meets only the hooks.
    run_ok();
    env["TENON_PLUGIN_DEADLINE"] = "2";

    for (const auto& [mishap, status, code] : mishaps) {
        BOOST_TEST_CONTEXT(mishap) {
            write("flow.yaml", fmt::format("version: tenon.workflow/1\n"
                                           "nodes:\n"
                                           "  bad: {{route: sample.kept/1, with: {{{}}}{}}}\n"
                                           "  good: {{route: sample.kept/1}}\n",
                                           mishap, code == "TIMEOUT" ? ", timeout: 1s" : ""));
            const RunReply reply = run({"--cache", "off", "-j", "1"});
            BOOST_TEST(reply.status == 1);
            BOOST_TEST(reply.fault().code == code);
            BOOST_TEST(reply.cases_with(status) == "bad");
            BOOST_TEST(reply.cases_with("succeeded") == "good");
            BOOST_TEST(verify(reply.directory, {"--strict"}).summary() == "ok");
        }
    }
}

BOOST_FIXTURE_TEST_CASE(verify_outlives_a_hook_that_crashes_or_hangs, AdaptorProject) {
    const std::map<std::string, std::string> mishaps = {{"crash_in", "crashed while checking"},
                                                        {"hang_in", "gave no answer"}};
    for (const auto& [mishap, cause] : mishaps) {
        write("flow.yaml", fmt::format("version: sample.kept/1\n{}: retainedInputs\n", mishap));
        const Path run = run_ok().directory;

        env["TENON_PLUGIN_DEADLINE"] = "1";
        const VerifyReply reply = verify(run);
        env.erase("TENON_PLUGIN_DEADLINE");

        BOOST_TEST(reply.summary() == "RECHECK_FAILED nodes/kept/trace.json");
        BOOST_TEST(contains(reply.faults.at(0).message, cause));
    }
}

BOOST_FIXTURE_TEST_CASE(a_crash_on_one_case_of_a_batch_blames_only_that_one, AdaptorProject) {
    write("flow.yaml",
          "version: sample.kept/1\naxes: {n: {from: 1, to: 100, step: 1}}\n"
          "crash_in: ${{ 'retainedInputs' if axes.n == 50 else 'none' }}\n");
    run_ok();

    // On one CPU, so that the size of a batch does not depend on the machine.
    Invocation call = invocation({"verify", "outputs/latest", "--json"});
    call.argv.insert(call.argv.begin(), {"taskset", "-c", std::to_string(::sched_getcpu())});
    const json::value reply = run_program(call).json();

    BOOST_TEST(compact_json(reply.at("rechecked")) == "99");
    BOOST_TEST(reply.at("faults").as_array().size() == 1);
    BOOST_TEST(reply.at("faults").at(0).at("node").as_string().c_str() == "kept@n=50");
}

BOOST_FIXTURE_TEST_CASE(a_file_that_is_no_library_is_named_and_the_rest_works, AdaptorProject) {
    env["TENON_PLUGIN_PATH"] = "plugins";
    another_build("plugins/samples.so");
    const Path junk = resolved_path(write("plugins/junk.so", "not a library"));

    const Finished listed = tenon({"routes", "--json"});
    const auto first = from_json<Fault>(listed.json().at_pointer("/faults/0"));
    BOOST_TEST(listed.status == 0);
    BOOST_TEST(first.code == "PLUGIN_LOAD_FAILED");
    BOOST_TEST(first.path == junk.string());
    require_verifies(run_ok().directory);
}

BOOST_FIXTURE_TEST_CASE(the_earlier_place_wins_and_says_what_it_hides, AdaptorProject) {
    const std::string option = resolved_path(another_build("option/samples.so")).string();
    const std::string variable = resolved_path(another_build("variable/samples.so")).string();
    const std::string user = another_build("data/tenon/plugins/samples.so").string();
    another_build("samples.so");

    env["TENON_PLUGIN_PATH"] = ":";
    BOOST_TEST(listed_route("sample.kept/1", {}).is_null(), "never the working directory");

    env["TENON_PLUGIN_PATH"] = "variable";
    env["XDG_DATA_HOME"] = path("data").string();
    const json::value route = listed_route("sample.kept/1", {"--plugin-path", "option"});
    BOOST_TEST(route.at("plugin").as_string() == option);
    BOOST_TEST(compact_json(route.at("hides")) == fmt::format(R"(["{}","{}"])", variable, user));
    BOOST_TEST(contains(tenon({"routes"}).out, "hides " + user));

    const Path installed = listed_route("tenon.command/1", {}).at("plugin").as_string().c_str();
    write("data/tenon/plugins/command.so", read_file(installed));
    BOOST_TEST(listed_route("tenon.command/1", {}).at_pointer("/hides/0").as_string() ==
               installed.string());
}

BOOST_FIXTURE_TEST_CASE(two_plugins_with_a_route_in_one_place_are_both_named, AdaptorProject) {
    another_build("plugins/a.so");
    another_build("plugins/b.so");

    const Fault fault = run({"--plugin-path", "plugins"}).fault();
    BOOST_TEST(fault.code == "DUPLICATE_ROUTE");
    BOOST_TEST(contains(fault.message, "a.so and "));
    BOOST_TEST(contains(fault.message, "b.so offer"));
}

BOOST_AUTO_TEST_SUITE_END()
