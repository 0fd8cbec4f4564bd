#include <sys/stat.h>

#include <cmath>
#include <set>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "child.hpp"
#include "store_scratch.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/store/inspect.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(capture_tests, StoreScratch)

BOOST_AUTO_TEST_CASE(a_capture_writes_exactly_the_bytes_of_the_formats) {
    store::Capture demo = demo_capture();
    demo.provenance = {{"z", nullptr}, {"a", "é"}};
    store::capture(path("outputs/a"), demo);

    const std::string object = "{\"properties\":{\"version\":{\"const\":\"demo/1\"}}}\n";
    const std::string hash = Digest::of(object).hex();
    BOOST_TEST(read("outputs/schemas/" + hash + ".json") == object);
    BOOST_TEST(read("outputs/a/schema.snapshot.json") ==
               R"({"authored":true,"bytes":46,"canonicalisation":"python-json-sort-keys-utf8/1",)"
               R"("documentVersion":"demo/1","provenance":{"a":"é","z":null},"provider":"demo",)"
               R"("root":"..","schema":"schemas/)" +
                   hash + R"(.json","sha256":")" + hash +
                   R"(","version":"schemaxis.schema-snapshot/2"})"
                   "\n");
    BOOST_TEST(read("outputs/schemas/index.json") ==
               R"({"canonicalisation":"python-json-sort-keys-utf8/1","objects":{")" + hash +
                   R"(":{"bytes":46,"provenance":[{"authored":true,"documentVersion":"demo/1",)"
                   R"("provenance":{"a":"é","z":null},"provider":"demo"}]}},)"
                   R"("version":"schemaxis.schema-index/1"})"
                   "\n");
    BOOST_TEST(exists("outputs/schemas/.lock"));
    BOOST_TEST(list_below(path("outputs")).size() == 6U);
}

BOOST_AUTO_TEST_CASE(siblings_share_one_object_that_outlives_either_of_them) {
    capture("outputs/a");
    capture("outputs/b");
    BOOST_TEST(store::inspect(path("outputs")).objects.size() == 1U);

    remove("outputs/a");
    BOOST_TEST(schema_of("outputs/b") == read("outputs" / Path(demo_object())));
}

BOOST_AUTO_TEST_CASE(layout_and_key_order_do_not_split_an_identity) {
    BOOST_TEST(demo_object(R"("a": 1, "b": {"x": "é", "y": 1e2})") ==
               demo_object("\"b\":{\"y\":100.0,\n\"x\":\"\\u00e9\"},\t\"a\":1"));
}

BOOST_AUTO_TEST_CASE(constraints_annotations_order_and_numeric_types_do_split_it) {
    std::set<std::string> objects;
    const auto variants = {R"("minimum": 1)",
                           R"("minimum": 1.0)",
                           R"("minimum": 2)",
                           R"("title": "a")",
                           R"("title": "A")",
                           R"("enum": [1, 2])",
                           R"("enum": [2, 1])",
                           R"("const": 100000000000000000000001)",
                           R"("const": 100000000000000000000002)"};
    for (const char* members : variants) {
        objects.insert(demo_object(members));
    }
    BOOST_TEST(objects.size() == variants.size());
}

BOOST_AUTO_TEST_CASE(observations_are_distinct_and_sorted_and_share_one_object) {
    int run = 0;
    for (const char* version : {"2", "1", "2", "10"}) {
        store::Capture demo = demo_capture();
        demo.provenance = {{"actualVersion", version}};
        store::capture(path(fmt::format("outputs/{}", ++run)), demo);
    }

    const json::value index = json_of("outputs/schemas/index.json");
    BOOST_TEST_REQUIRE(index.at("objects").as_object().size() == 1U);
    std::string versions;
    for (const json::value& seen :
         index.at("objects").as_object().begin()->value().at("provenance").as_array()) {
        versions += compact_json(seen.at_pointer("/provenance/actualVersion"));
    }
    BOOST_TEST(versions == R"("1""10""2")");
    BOOST_TEST(read("outputs/schemas/index.json") == canonical_json(index));
}

BOOST_AUTO_TEST_CASE(capturing_the_same_again_succeeds_and_changes_nothing) {
    capture("outputs/a");
    const auto before = state_of("outputs");

    capture("outputs/a");
    BOOST_TEST((state_of("outputs") == before));
}

BOOST_AUTO_TEST_CASE(a_reference_is_never_replaced_and_the_refused_schema_is_not_kept) {
    capture("outputs/a");
    const auto before = state_of("outputs");

    BOOST_TEST(fails_with("SCHEMA_SNAPSHOT_EXISTS",
                          "a/schema.snapshot.json: the file exists with other content",
                          [&] { capture("outputs/a", R"("title": "new")"); }));
    BOOST_TEST((state_of("outputs") == before));
}

BOOST_AUTO_TEST_CASE(a_damaged_object_is_never_replaced) {
    capture("outputs/a");
    write("outputs/" + demo_object(), std::string(46, 'x'));
    const auto before = state_of("outputs");

    BOOST_TEST(fails_with("SCHEMA_SNAPSHOT_EXISTS", demo_object(), [&] { capture("outputs/b"); }));
    BOOST_TEST(fails_with("SCHEMA_SNAPSHOT_EXISTS", demo_object(),
                          [&] { store::share(path("outputs"), {demo_capture()}); }));
    BOOST_TEST((state_of("outputs") == before));
}

BOOST_AUTO_TEST_CASE(what_could_not_be_read_back_is_refused_and_nothing_is_made) {
    using Change = std::function<void(store::Capture&)>;
    const auto nested = [](int levels) {
        json::value value;
        for (int level = 0; level < levels; ++level) {
            json::array outer;
            outer.push_back(std::move(value));
            value = std::move(outer);
        }
        return value;
    };
    const std::vector<std::pair<Change, std::string>> cases = {
        {[](auto& c) { c.provider = ""; }, "'provider' must be text that is not empty"},
        {[](auto& c) { c.document_version = "demo/2"; }, "describes 'demo/1', not 'demo/2'"},
        {[](auto& c) { c.schema = true; }, "does not name its document version"},
        {[](auto& c) { c.schema.at_pointer("/properties/version/const") = 1; }, "as text"},
        {[](auto& c) { c.schema.as_object()["minimum"] = NAN; }, "cannot hold the number nan"},
        {[](auto& c) { c.provenance["x"] = INFINITY; }, "cannot hold the number inf"},
        {[](auto& c) { c.provenance["x"] = std::string(17 << 20, 'x'); }, "limit of 16 MiB"},
        {[&](auto& c) { c.provenance["x"] = nested(1020); }, "nests more than 1024"},
        {[&](auto& c) { c.schema.as_object()["default"] = nested(1030); }, "nests more than 1024"},
    };

    for (const auto& refused : cases) {
        store::Capture demo = demo_capture();
        refused.first(demo);
        BOOST_TEST(is_invalid(refused.second, [&] { store::capture(path("outputs/a"), demo); }));
        BOOST_TEST(is_invalid(refused.second, [&] { store::share(path("outputs"), {demo}); }));
        BOOST_TEST(!exists("outputs"));
    }
}

BOOST_AUTO_TEST_CASE(a_capture_beside_a_document_of_another_version_is_refused) {
    write("outputs/a/authored.json", R"({"version": "other/1"})");

    BOOST_TEST(is_invalid(R"(has the version "other/1")", [&] { capture("outputs/a"); }));
    BOOST_TEST(!exists("outputs/schemas"));
}

BOOST_AUTO_TEST_CASE(a_capture_writes_through_no_link_in_the_store) {
    for (const std::string& name :
         {std::string("schemas"), std::string("schemas/.lock"), std::string("schemas/index.json"),
          demo_object(), std::string("a/schema.snapshot.json"), std::string("a")}) {
        capture("outputs/a");
        replace_by_link("outputs/" + name);
        const auto before = state_of("");

        BOOST_TEST(is_invalid(name + ": this is a link", [&] { capture("outputs/a"); }));
        BOOST_TEST((state_of("") == before));
        remove("outputs");
    }
}

BOOST_AUTO_TEST_CASE(files_honour_the_umask_and_evidence_is_read_only) {
    const auto mode_of = [&](const std::string& name) {
        return static_cast<int>(boost::filesystem::status(path("outputs/" + name)).permissions());
    };
    Child child([&] {
        ::umask(027);
        capture("outputs/a");
    });
    BOOST_TEST_REQUIRE(child.wait() == "");

    BOOST_TEST(mode_of("schemas") == 0750);
    BOOST_TEST(mode_of("schemas/.lock") == 0640);
    BOOST_TEST(mode_of("schemas/index.json") == 0640);
    BOOST_TEST(mode_of(demo_object()) == 0440);
    BOOST_TEST(mode_of("a/schema.snapshot.json") == 0440);
}

BOOST_AUTO_TEST_CASE(sharing_writes_no_reference_and_returns_those_that_a_worker_can_write) {
    const std::vector captures = {demo_capture(), demo_capture(R"("title": "b")"), demo_capture()};
    std::vector<store::Reference> references = store::share(path("outputs"), captures);

    BOOST_TEST(references.at(1).text() == store::reference_for(captures[1]).text());
    BOOST_TEST(store::inspect(path("outputs")).references.empty());
    BOOST_TEST(store::inspect(path("outputs")).objects.size() == 2U);

    references[1].set_depth(3);
    write("outputs/run/nodes/a/schema.snapshot.json", references[1].text());
    BOOST_TEST(schema_of("outputs/run/nodes/a") == canonical_json(captures[1].schema));
}

BOOST_AUTO_TEST_CASE(the_sealed_digest_covers_every_field_but_the_root) {
    const store::Reference original = store::reference_for(demo_capture());
    std::vector<store::Reference> changed(7, original);
    changed[0].root = "../..";
    changed[1].provider = "x";
    changed[2].document_version = "x";
    changed[3].authored = false;
    changed[4].sha256 = Digest::of("x");
    changed[5].bytes = 1;
    changed[6].provenance["x"] = 1;

    for (std::size_t i = 0; i < changed.size(); ++i) {
        BOOST_TEST((changed[i].digest_without_root() == original.digest_without_root()) ==
                   (i == 0));
    }
}

BOOST_AUTO_TEST_SUITE_END()
