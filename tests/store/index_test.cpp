#include "store_scratch.hpp"
#include "tenon/store/inspect.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(index_tests, StoreScratch)

namespace {

const Path index_file = "outputs/schemas/index.json";

json::value& only_entry(json::object& index) {
    return index["objects"].as_object().begin()->value();
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_damaged_or_missing_index_blocks_captures_until_it_is_rebuilt) {
    using Change = std::function<void(json::object&)>;
    const auto edited = [&](const Change& change) {
        return [this, change] { edit(index_file, change); };
    };
    const std::vector<std::pair<std::function<void()>, std::string>> cases = {
        {[&] { remove(index_file); }, "the store has objects but no index"},
        {[&] { write(index_file, ""); }, "not valid JSON"},
        {[&] { write(index_file, "{}"); }, "the index lacks the key 'version'"},
        {edited([](auto& index) { index["version"] = "x/1"; }), "'version' must be"},
        {edited([](auto& index) { index["canonicalisation"] = 1; }), "'canonicalisation' must be"},
        {edited([](auto& index) { index["objects"] = json::array(); }), "'objects' must be a map"},
        {edited([](auto& index) { index["objects"].as_object()["x"] = 1; }),
         "'x' is not a SHA-256"},
        {edited([](auto& index) { only_entry(index).at("bytes") = 1.5; }), "'bytes' must be"},
        {edited([](auto& index) { only_entry(index).at("bytes") = 7; }), "the index gives 7 bytes"},
        {edited([](auto& index) { only_entry(index).at_pointer("/provenance/0") = 1; }),
         "an observation must be a map"},
    };

    capture("outputs/a");
    const std::string sound = read(index_file);
    for (const auto& [damage, message] : cases) {
        damage();
        const auto before = state_of("outputs");

        BOOST_TEST(is_invalid(message, [&] { store::share(path("outputs"), {demo_capture()}); }));
        BOOST_TEST(is_invalid(message, [&] { capture("outputs/b"); }));
        BOOST_TEST(contains(fault_of([&] { capture("outputs/b"); }).hint, "rebuild-index"));
        BOOST_TEST(contains(faults_in("outputs"), message));
        BOOST_TEST(contains(schema_of("outputs/a"), "demo/1"));
        BOOST_TEST((state_of("outputs") == before));

        BOOST_TEST(canonical_json(store::rebuild_index(path("outputs"))) == sound);
        BOOST_TEST(read(index_file) == sound);
    }
    BOOST_CHECK_NO_THROW(capture("outputs/b"));
}

BOOST_AUTO_TEST_CASE(an_object_missing_from_the_index_is_a_fault_only_if_something_refers_to_it) {
    capture("outputs/a");
    edit(index_file, [](json::object& index) { index["objects"] = json::object(); });
    BOOST_TEST(contains(faults_in("outputs"), "the index lacks " + demo_object()));

    remove("outputs/a");
    BOOST_TEST(faults_in("outputs") == "");
}

BOOST_AUTO_TEST_CASE(
    a_rebuild_keeps_an_object_without_references_and_calls_its_provenance_unknown) {
    capture("outputs/a");
    remove("outputs/a");
    capture("outputs/inner/of-another-store");

    json::object index = store::rebuild_index(path("outputs"));
    BOOST_TEST(compact_json(only_entry(index)) == R"({"bytes":46,"provenance":[]})");
    BOOST_TEST(exists("outputs/" + demo_object()));
}

BOOST_AUTO_TEST_CASE(a_rebuild_refuses_damage_and_links_and_then_changes_nothing) {
    const std::string object = "outputs/" + demo_object();
    const std::vector<std::pair<std::function<void()>, std::string>> cases = {
        {[&] { remove(object); }, "the file is missing"},
        {[&] { write(object, "{}"); }, "expected 46 bytes, found 2"},
        {[&] { write("outputs/" + demo_object(R"("a": 1)"), "{}"); }, "the content has changed"},
        {[&] { write("outputs/a/schema.snapshot.json", "{}"); }, "the reference lacks the key"},
        {[&] { link("outputs/linked", directory()); }, "what lies behind it was not inspected"},
        {[&] { replace_by_link(index_file); }, "index.json: this is a link"},
    };

    for (const auto& [damage, message] : cases) {
        capture("outputs/a");
        write(index_file, "damaged");
        damage();
        const auto before = state_of("outputs");

        BOOST_TEST(is_invalid(message, [&] { store::rebuild_index(path("outputs")); }));
        BOOST_TEST((state_of("outputs") == before));
        remove("outputs");
    }
}

BOOST_AUTO_TEST_CASE(a_rebuild_makes_no_store_where_there_is_none) {
    capture("outputs/a");

    BOOST_TEST(is_invalid("there is no schema store here",
                          [&] { store::rebuild_index(path("outputs/a")); }));
    BOOST_TEST(!exists("outputs/a/schemas"));
}

BOOST_AUTO_TEST_CASE(a_directory_of_exact_captures_becomes_a_shared_store_through_a_rebuild) {
    store::capture_exact(path("outputs"), demo_exact("old"));
    BOOST_TEST(is_invalid("the store has objects but no index", [&] { capture("outputs/a"); }));

    store::rebuild_index(path("outputs"));
    capture("outputs/a");
    BOOST_TEST(faults_in("outputs") == "");
    BOOST_TEST(store::inspect(path("outputs")).objects.size() == 2U);
}

BOOST_AUTO_TEST_CASE(a_new_capture_supplies_an_object_that_was_moved_away) {
    capture("outputs/a");
    remove("outputs/" + demo_object());

    store::share(path("outputs"), {demo_capture()});
    BOOST_TEST(faults_in("outputs") == "");
}

BOOST_AUTO_TEST_SUITE_END()
