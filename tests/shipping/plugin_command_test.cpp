#include <csignal>

#include "tenon/sdk/directory.hpp"
#include "unruly_project.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(plugin_command_tests)

namespace {

/// The names of the checks with that outcome, with commas between them.
std::string checks_with(const json::value& report, std::string_view outcome) {
    std::string names;
    for (const json::value& check : report.at("checks").as_array()) {
        if (check.at("outcome").as_string() == outcome) {
            names += (names.empty() ? "" : ", ") + std::string(check.at("name").as_string());
        }
    }
    return names;
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_sound_plugin_passes_each_check_and_leaves_nothing, UnrulyProject) {
    const std::string library = add_plugin("sound");
    make_directory(path("tmp"));
    env["TMPDIR"] = path("tmp").string();

    const Finished checked = tenon({"plugin", "check", "plugins/sound.so", "--json"});
    BOOST_TEST(checked.status == 0, checked.out);
    BOOST_TEST(checked.json().at("plugin").as_string() == library);
    BOOST_TEST(checks_with(checked.json(), "passed") ==
               "abi, schema, example, plan, snapshot, verify, damaged output, retainedInputs");
    BOOST_TEST(list_directory(path("tmp")).empty());

    const std::string shown = tenon({"plugin", "check", library, "--keep", "kept"}).out;
    BOOST_TEST(contains(shown, "`input` has no description; a misspelt field would be ignored"));
    BOOST_TEST(shown.ends_with("conforms: plugins/sound.so\n"), shown);
    BOOST_TEST(exists("kept/sound-1/outputs/latest/SHA256SUMS"));
}

BOOST_FIXTURE_TEST_CASE(each_flaw_fails_the_check_that_is_meant_for_it, UnrulyProject) {
    struct Flaw {
        std::string plugin;
        std::string failed;
        std::string cause;
    };

    const std::vector<Flaw> flaws = {
        {"abort-load", "abi", "giving up"},
        {"no-declare", "abi", "it has no hook 'declare'"},
        {"no-version", "abi", "declares no name or no version"},
        {"empty-schema", "schema", "properties.version.const must be"},
        {"no-schema", "schema, snapshot", "it has no schema"},
        {"no-example", "example, plan", "it declares no example.yaml"},
        {"escaping-example", "example, plan", "'../a.txt' is not a path inside its folder"},
        {"failing-example", "example", "false exited with status 1"},
        {"clock-plan", "plan", "two plans for one request differ in `env`"},
        {"process-plan", "plan", "two plans for one request differ in `env`"},
        {"counting-plan", "plan", "two plans for one request differ in `env`"},
        {"fickle-check", "verify", "the value 'n' is recorded as"},
        {"trusting-check", "damaged output", "`check` passes whichever output is cut in half"},
        {"fragile-check", "damaged output", "when the output 'out' is cut in half, the plugin"},
        {"no-retainedInputs", "retainedInputs", "it takes sources, and has no retainedInputs hook"},
        {"empty-retainedInputs", "retainedInputs", "retainedInputs leaves out a.txt"},
        {"wrong-retainedInputs", "verify, retainedInputs", "a digest that the run did not record"}};

    // Each waits for the clock's next second, so they run at once.
    std::vector<std::unique_ptr<Process>> checks;
    checks.reserve(flaws.size());
    for (const Flaw& flaw : flaws) {
        checks.push_back(std::make_unique<Process>(
            invocation({"plugin", "check", add_plugin(flaw.plugin), "--json"})));
    }

    for (std::size_t i = 0; i < flaws.size(); ++i) {
        BOOST_TEST_INFO_SCOPE(flaws[i].plugin);
        const Finished checked = checks[i]->wait();
        BOOST_TEST(checked.status == 1);
        BOOST_TEST(checks_with(checked.json(), "failed") == flaws[i].failed);
        BOOST_TEST(contains(compact_json(checked.json().at("faults")), flaws[i].cause));
    }
}

BOOST_FIXTURE_TEST_CASE(an_example_that_hangs_ends_by_the_timeout_or_a_signal, UnrulyProject) {
    const std::string library = add_plugin("hang-execute");
    Process limited(invocation({"plugin", "check", library, "--timeout", "2", "--json"}));
    Process interrupted(invocation({"plugin", "check", library, "--keep", "kept"}));

    BOOST_TEST_REQUIRE(eventually([&] { return exists("kept/hang-execute-1/outputs"); }));
    ::kill(interrupted.id(), SIGINT);
    BOOST_TEST(interrupted.wait().status == 128 + SIGINT);

    const Finished checked = limited.wait();
    BOOST_TEST(contains(checked.out, "its example did not end within 2 s"));
    BOOST_TEST(checks_with(checked.json(), "skipped") ==
               "snapshot, verify, damaged output, retainedInputs");
}

BOOST_FIXTURE_TEST_CASE(bad_usage_is_refused_and_writes_nothing, UnrulyProject) {
    const std::string library = add_plugin("sound");
    const std::vector<std::pair<std::vector<std::string>, std::string>> calls = {
        {{"check", "absent.so"}, "absent.so does not exist"},
        {{"check", "plugins"}, "plugins is not a file"},
        {{"check", library, "--route", "sond/1"}, "did you mean 'sound/1'?"},
        {{"check", library, "--keep", "plugins"}, "plugins exists and is not an empty directory"},
        {{"new", "mine", "plugins"}, "plugins exists and is not an empty directory"},
        {{"new", "mine", library}, "exists and is not an empty directory"},
        {{"new", "", "fresh"}, "NAME is empty"},
        {{"new", "a/b", "fresh"}, "'a/b' cannot name a plugin"},
        {{"new", "a\"b", "fresh"}, "cannot name a plugin"},
        {{"new", "3d", "fresh"}, "start with a letter"},
        {{"new", "tenon.workflow", "fresh"}, "those of Tenon's own routes"}};

    for (auto [arguments, cause] : calls) {
        arguments.insert(arguments.begin(), "plugin");
        const Finished refused = tenon(arguments);
        BOOST_TEST(refused.status == 2, cause);
        BOOST_TEST(contains(refused.err, cause));
    }
    BOOST_TEST(list_below(directory()).size() == 2);
}

BOOST_FIXTURE_TEST_CASE(a_new_project_finds_a_tenon_that_was_never_installed, Project) {
    const Finished made = tenon({"plugin", "new", "acme.my-tool", "a/b", "--json"});
    BOOST_TEST_REQUIRE(made.status == 0, made.out);
    BOOST_TEST(made.json().at("route").as_string() == "acme.my-tool/1");
    BOOST_TEST(read("a/b/example.yaml").starts_with("version: acme.my-tool/1\n"));
    BOOST_TEST(shell("! grep -r sorter a/b") == "");

    shell("cmake -S a/b -B build -G Ninja");
    BOOST_TEST(contains(read("build/CMakeCache.txt"),
                        "Tenon_DIR:PATH=" + resolved_path(build_directory()).string()));
}

BOOST_AUTO_TEST_SUITE_END()
