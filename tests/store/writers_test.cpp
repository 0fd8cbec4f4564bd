#include <sys/syscall.h>

#include <chrono>
#include <map>
#include <set>

#include <fmt/format.h>

#include "child.hpp"
#include "store_scratch.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/store/inspect.hpp"
#include "tenon/support/process.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(writers_tests, StoreScratch)

namespace {

constexpr const char* python_holding_lock = R"(
import fcntl, signal
lock = open('outputs/schemas/.lock', 'a')
fcntl.flock(lock, fcntl.LOCK_EX)
open('held', 'w').close()
signal.pause()
)";

/// Four schemas, each seen in many circumstances.
void capture_numbered(const Scratch& scratch, std::size_t number) {
    store::Capture demo = demo_capture(fmt::format(R"("minimum": {})", number % 4));
    demo.provenance = {{"number", number}};
    store::capture(scratch.path(fmt::format("outputs/{}", number)), demo);
}

std::size_t observations_in(const json::value& index) {
    std::size_t count = 0;
    for (const json::key_value_pair& object : index.at("objects").as_object()) {
        count += object.value().at("provenance").as_array().size();
    }
    return count;
}

/// The calls that lock, write or make durable, a word each.
std::string steps_of(const Action& action) {
    const std::map<long, std::string> words = {
        {SYS_flock, "lock"},  {SYS_write, "write"},   {SYS_fsync, "sync"},
        {SYS_syncfs, "sync"}, {SYS_linkat, "link"},   {SYS_renameat, "rename"},
#ifdef SYS_link
        {SYS_link, "link"},   {SYS_rename, "rename"},
#endif
    };

    std::string steps;
    for (const long call : system_calls_of(action)) {
        steps += words.contains(call) ? words.at(call) + ' ' : "";
    }
    return steps;
}

}  // namespace

BOOST_AUTO_TEST_CASE(sixty_four_processes_lose_no_observation_and_never_look_like_damage) {
    write("outputs/keep", "");
    std::vector<Child> children;
    children.reserve(64);
    for (std::size_t number = 0; number < 64; ++number) {
        children.emplace_back([&] {
            eventually([&] { return exists("go"); });
            capture_numbered(*this, number);
        });
    }

    write("go", "");
    for (Child& child : children) {
        BOOST_TEST(faults_in("outputs") == "");
        BOOST_TEST(child.wait() == "");
    }
    BOOST_TEST(observations_in(json_of("outputs/schemas/index.json")) == 64U);
    BOOST_TEST(store::inspect(path("outputs")).references.size() == 64U);
    BOOST_TEST(store::inspect(path("outputs")).objects.size() == 4U);
}

BOOST_AUTO_TEST_CASE(threads_of_one_process_exclude_each_other_too) {
    parallel_for(32, 8, [&](std::size_t number) { capture_numbered(*this, number); });

    BOOST_TEST(observations_in(json_of("outputs/schemas/index.json")) == 32U);
}

BOOST_AUTO_TEST_CASE(a_lock_that_python_holds_stops_writers_for_ten_seconds_and_ends_with_python) {
    capture("outputs/a");
    {
        const Process python(
            {.argv = {system_python, "-c", python_holding_lock}, .directory = directory()});
        BOOST_TEST_REQUIRE(eventually([&] { return exists("held"); }));

        BOOST_TEST(contains(schema_of("outputs/a"), "demo/1"));
        BOOST_TEST(faults_in("outputs") == "");

        Child rebuild([&] { store::rebuild_index(path("outputs")); });
        const auto start = std::chrono::steady_clock::now();
        BOOST_TEST(fails_with("SCHEMA_STORAGE_BUSY",
                              "another writer has held this lock for ten seconds",
                              [&] { capture("outputs/b"); }));
        BOOST_TEST((std::chrono::steady_clock::now() - start >= std::chrono::seconds(10)));
        BOOST_TEST(contains(rebuild.wait(), "SCHEMA_STORAGE_BUSY"));
        BOOST_TEST(!exists("outputs/b"));
    }
    BOOST_CHECK_NO_THROW(capture("outputs/b"));
}

BOOST_AUTO_TEST_CASE(each_file_is_synced_before_its_name_and_each_name_before_the_next_file) {
    write("outputs/a/keep", "");

    BOOST_TEST(steps_of([&] { capture("outputs/a"); }) ==
               "sync lock sync "
               "write sync rename sync "  // the empty index
               "write sync link sync "    // the object
               "write sync rename sync "  // the index
               "write sync link sync ");  // the reference
}

BOOST_AUTO_TEST_CASE(sharing_what_the_store_has_locks_writes_and_syncs_nothing) {
    std::vector captures = {demo_capture(), demo_capture(R"("title": "b")")};
    const auto share = [&] { store::share(path("outputs"), captures); };
    share();
    const auto before = state_of("outputs");

    BOOST_TEST(steps_of(share) == "");
    BOOST_TEST((state_of("outputs") == before));

    captures[1].authored = false;
    share();
    BOOST_TEST(observations_in(json_of("outputs/schemas/index.json")) == 3U);
}

BOOST_AUTO_TEST_CASE(a_writer_killed_at_any_system_call_leaves_a_store_that_needs_no_repair) {
    const auto killed = [&] { capture("outputs/killed"); };

    for (const bool store_exists : {false, true}) {
        std::size_t step = 0;
        for (bool finished = false; !finished; ++step) {
            remove("outputs");
            write("outputs/keep", "");
            if (store_exists) {
                capture("outputs/earlier", R"("title": "earlier")");
            }
            finished = system_calls_of(killed, step).size() <= step;

            BOOST_TEST_INFO_SCOPE("killed at call " << step);
            BOOST_TEST(faults_in("outputs") == "");
            capture("outputs/next", R"("title": "next")");
            killed();
            BOOST_TEST(store::inspect(path("outputs")).references.size() ==
                       (store_exists ? 3U : 2U));
            BOOST_TEST(observations_in(json_of("outputs/schemas/index.json")) ==
                       (store_exists ? 3U : 2U));
        }
        BOOST_TEST(step > 40U);
    }
}

BOOST_AUTO_TEST_CASE(a_rebuild_killed_at_any_system_call_leaves_the_old_index_or_the_new) {
    capture("outputs/a");
    const std::string sound = read("outputs/schemas/index.json");
    const auto rebuild = [&] { store::rebuild_index(path("outputs")); };

    std::set<std::string> left;
    const std::size_t calls = system_calls_of(rebuild).size();
    for (std::size_t step = 0; step < calls; ++step) {
        write("outputs/schemas/index.json", "damaged");
        system_calls_of(rebuild, step);
        left.insert(read("outputs/schemas/index.json"));
    }
    BOOST_TEST((left == std::set<std::string>{"damaged", sound}));
}

BOOST_AUTO_TEST_CASE(a_failure_of_the_file_system_is_named_and_leaves_nothing_partial) {
    const std::string members = fmt::format(R"("title": "{:x<200}")", "");
    const std::vector<std::pair<Action, std::string>> cases = {
        {[] { make_fail(SYS_flock, ENOLCK); }, "schemas/.lock: No locks available"},
        {[] { make_fail(SYS_fsync, EIO); }, "Input/output error"},
        // Too little room for the empty index, the object, the index and the reference.
        {[] { limit_file_size(50); }, "File too large"},
        {[] { limit_file_size(150); }, "File too large"},
        {[] { limit_file_size(270); }, "File too large"},
        {[] { limit_file_size(330); }, "File too large"},
    };

    for (const auto& failure : cases) {
        const std::string fault = Child([&] {
                                      failure.first();
                                      capture("outputs/a", members);
                                  }).wait();
        BOOST_TEST(contains(fault, "SCHEMA_STORAGE_ERROR cannot "));
        BOOST_TEST(contains(fault, failure.second));
        BOOST_TEST(!exists("outputs/a/schema.snapshot.json"));
        BOOST_TEST(faults_in("outputs") == "");

        capture("outputs/a", members);
        BOOST_TEST(state_of("outputs/schemas").size() == 3U);
        remove("outputs");
    }
}

BOOST_AUTO_TEST_CASE(reading_works_where_locks_do_not) {
    capture("outputs/a");
    Child child([&] {
        make_fail(SYS_flock, ENOLCK);
        schema_of("outputs/a");
    });
    BOOST_TEST(child.wait() == "");
}

BOOST_AUTO_TEST_SUITE_END()
