#include <algorithm>

#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"
#include "unruly_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(broken_plugins_tests)

namespace {

/// A plugin's name, which says what it does wrong, and how that must be reported.
struct Mishap {
    std::string plugin;
    std::string code;
    std::string cause;
};

using Mishaps = std::vector<Mishap>;

Mishap crash_in(const std::string& hook) {
    return {"crash-" + hook, "PLUGIN_CRASHED",
            fmt::format("in its hook '{}': its worker was killed by signal 11 (SIGSEGV)", hook)};
}

Mishap hang_in(const std::string& hook, const std::string& code = "PLUGIN_TIMEOUT") {
    return {"hang-" + hook, code, fmt::format("in its hook '{}'", hook)};
}

Mishap malformed_from(const std::string& hook, const std::string& code = "PLUGIN_REPLY_INVALID") {
    return {"malformed-" + hook, code, fmt::format("the hook '{}' of ", hook)};
}

struct BrokenProject : UnrulyProject {
    /// Adds the plugins, beside a sound one, and writes a workflow with the node "good".
    void install(const Mishaps& mishaps) {
        for (const Mishap& mishap : mishaps) {
            if (!exists("plugins/" + mishap.plugin + ".so")) {
                add_plugin(mishap.plugin);
            }
        }
        add_plugin("sound");
        env["TENON_PLUGIN_PATH"] = "plugins";
        write("flow.yaml", "version: tenon.workflow/1\nnodes:\n  good: {route: sound/1}\n");
    }

    /// Each node is named as its plugin is.
    void add_nodes(const Mishaps& mishaps) const {
        std::string document = read("flow.yaml");
        for (const Mishap& mishap : mishaps) {
            document += fmt::format("  {0}: {{route: {0}/1{1}}}\n", mishap.plugin,
                                    mishap.code == "TIMEOUT" ? ", timeout: 2s" : "");
        }
        write("flow.yaml", document);
    }

    void check_reported(const Mishaps& mishaps, const json::value& reply) const {
        const auto faults = from_json<std::vector<Fault>>(reply.at("faults"));
        BOOST_TEST(faults.size() == mishaps.size(), compact_json(reply));

        for (const Mishap& mishap : mishaps) {
            BOOST_TEST_INFO_SCOPE(mishap.plugin);
            const std::string library =
                resolved_path(path("plugins/" + mishap.plugin + ".so")).string();
            const auto fault = std::ranges::find_if(faults, [&](const Fault& candidate) {
                return candidate.message.find(library) != std::string::npos;
            });

            BOOST_TEST_REQUIRE((fault != faults.end()), compact_json(reply));
            BOOST_TEST(fault->code == mishap.code);
            BOOST_TEST(contains(fault->message, mishap.cause));
            BOOST_TEST((fault->path == library || fault->code == "RECHECK_FAILED"));
        }
    }

    /// Only their own nodes fail, and the run verifies.
    void check_nodes_fail(const Mishaps& mishaps) {
        install(mishaps);
        add_nodes(mishaps);

        const RunReply reply = run({"-j", "8"});
        BOOST_TEST_REQUIRE(reply.status == 1, reply.out);
        BOOST_TEST(reply.cases_with("succeeded") == "good");

        json::array faults;
        for (const Mishap& mishap : mishaps) {
            faults.push_back(reply.trace(mishap.plugin).at_pointer("/faults/0"));
        }
        check_reported(mishaps, json::object{{"faults", faults}});
        require_verifies(reply.directory);
    }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_library_that_cannot_be_used_is_named_and_the_rest_works, BrokenProject) {
    for (const std::string build : {"wrong_abi", "no_entry", "undefined_symbol"}) {
        add_plugin(build, unruly_bytes(build));
    }
    add_plugin("prose", std::string(200, 'x'));
    add_plugin("nothing", "");
    add_plugin("cut", unruly_bytes().substr(0, 100));

    const Mishaps mishaps = {
        {"wrong_abi", "PLUGIN_LOAD_FAILED", "it is built for ABI version 2, not 1"},
        {"no_entry", "PLUGIN_LOAD_FAILED", "it has no symbol tenon_plugin_entry"},
        {"undefined_symbol", "PLUGIN_LOAD_FAILED", "undefined symbol: defined_nowhere"},
        {"prose", "PLUGIN_LOAD_FAILED", "invalid ELF header"},
        {"nothing", "PLUGIN_LOAD_FAILED", "file too short"},
        {"cut", "PLUGIN_LOAD_FAILED", "cannot read file data"},
        {"abort-load", "PLUGIN_CRASHED", "signal 6 (SIGABRT), saying: giving up"},
        {"exit-load", "PLUGIN_CRASHED", "while loading: its worker exited with status 0"},
        {"crash-find_hook", "PLUGIN_CRASHED", "signal 11"},
        {"no-declare", "PLUGIN_LOAD_FAILED", "it has no hook 'declare'"},
        {"no-plan", "PLUGIN_LOAD_FAILED", "it needs the hooks 'plan' and 'check'"},
        {"no-check", "PLUGIN_LOAD_FAILED", "it needs the hooks 'plan' and 'check'"},
        {"refuse-declare", "PLUGIN_LOAD_FAILED", "no licence"},
        {"empty-declare", "PLUGIN_REPLY_INVALID", "it declares no route"},
        {"empty-schema", "INVALID_SCHEMA", "properties.version.const must be"},
        {"malformed-schema", "INVALID_SCHEMA", "its schema binding failed"},
        malformed_from("declare"),
        crash_in("declare"),
        crash_in("schema")};

    install(mishaps);
    check_reported(mishaps, tenon({"routes", "--json"}).json());
    require_verifies(run_ok().directory);
}

BOOST_FIXTURE_TEST_CASE(each_link_to_a_library_that_has_gone_is_named, Project) {
    shell("mkdir plugins; ln -s gone plugins/a.so; ln -s gone plugins/b.so");

    const Finished listed = tenon({"routes", "--plugin-path", "plugins", "--json"});
    BOOST_TEST(contains(listed.out, "plugins/a.so"));
    BOOST_TEST(contains(listed.out, "plugins/b.so"));
}

BOOST_FIXTURE_TEST_CASE(a_library_that_never_loads_is_named_and_the_rest_works, BrokenProject) {
    const Mishaps mishaps = {{"hang-load", "PLUGIN_TIMEOUT", "no answer within 1 s while loading"},
                             hang_in("declare"),
                             hang_in("schema")};
    shorten_deadline();
    install(mishaps);

    const Finished listed = tenon({"routes", "--json"});
    check_reported(mishaps, listed.json());
    BOOST_TEST(contains(listed.out, "\"route\":\"sound/1\""));

    const RunReply reply = run_ok();
    remove_tree(path("plugins"));
    add_plugin("sound");
    require_verifies(reply.directory);
}

BOOST_FIXTURE_TEST_CASE(a_crash_or_bad_json_in_any_hook_fails_only_its_node, BrokenProject) {
    Mishaps mishaps = {
        {"abort-check", "PLUGIN_CRASHED", "'check': its worker was killed by signal 6 (SIGABRT)"},
        {"exit-execute", "PLUGIN_CRASHED", "'execute': its worker exited with status 0"},
        {"binary-check", "PLUGIN_REPLY_INVALID", "this is not valid JSON"},
        {"list-check", "PLUGIN_REPLY_INVALID", "must be a map, not []"},
        {"silent-check", "PLUGIN_REPLY_INVALID", "it set no reply"},
        {"status-check", "PLUGIN_REPLY_INVALID", "its status is 7"},
        {"causeless-check", "PLUGIN_REPLY_INVALID", "a refusal needs faults"},
        {"garbled-plan", "PLUGIN_REPLY_INVALID", "the hook 'plan'"},
        {"escaping-plan", "PLUGIN_REPLY_INVALID", "'../out.txt' is not a path inside"}};

    for (const char* hook : {"plan", "sources", "prepare", "execute", "diagnose", "check"}) {
        mishaps.push_back(crash_in(hook));
        mishaps.push_back(malformed_from(hook));
    }
    check_nodes_fail(mishaps);
}

BOOST_FIXTURE_TEST_CASE(a_hang_in_any_hook_fails_only_its_node, BrokenProject) {
    shorten_deadline();
    check_nodes_fail({hang_in("plan"), hang_in("sources"), hang_in("prepare", "TIMEOUT"),
                      hang_in("execute", "TIMEOUT"), hang_in("diagnose", "TIMEOUT"),
                      hang_in("check", "TIMEOUT")});
}

BOOST_FIXTURE_TEST_CASE(verify_names_a_broken_retained_inputs_hook, BrokenProject) {
    Mishaps mishaps = {crash_in("retainedInputs"), hang_in("retainedInputs"),
                       malformed_from("retainedInputs")};
    for (Mishap& mishap : mishaps) {
        mishap.code = "RECHECK_FAILED";
    }
    shorten_deadline();
    install(mishaps);
    add_nodes(mishaps);

    const std::string run = run_ok().directory.string();
    check_reported(mishaps, tenon({"verify", run, "--json"}).json());

    // The evidence itself is whole.
    env["TENON_PLUGIN_PATH"] = "plugins/sound.so";
    const Finished without = tenon({"verify", run, "--json"});
    BOOST_TEST(without.status == 0, without.out);
    BOOST_TEST(without.json().at("rechecked").as_int64() == 1);
}

BOOST_AUTO_TEST_SUITE_END()
