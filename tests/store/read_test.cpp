#include <sys/stat.h>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "store_scratch.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/store/reader.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(read_tests, StoreScratch)

namespace {

const Path reference_file = "outputs/a/schema.snapshot.json";

}  // namespace

BOOST_AUTO_TEST_CASE(a_reference_is_read_in_any_layout_and_without_the_index) {
    const store::Captured captured =
        capture("outputs/a", R"("const": 123456789012345678901234567890)");
    write(reference_file, "\xEF\xBB\xBF" + record_text(json_of(reference_file)));
    write("outputs/schemas/index.json", "damaged");
    const auto before = state_of("outputs");

    const store::VerifiedSchema schema = store::read(captured.path);
    BOOST_TEST(contains(schema.bytes, R"({"const":123456789012345678901234567890,)"));
    BOOST_TEST(schema.reference.value().text() == captured.reference.text());
    BOOST_TEST((state_of("outputs") == before));
}

BOOST_AUTO_TEST_CASE(a_whole_root_can_be_moved_but_a_run_alone_cannot) {
    capture("outputs/a");
    rename_path(path("outputs"), path("moved"));
    BOOST_TEST(contains(schema_of("moved/a"), "demo/1"));

    write("alone/keep", "");
    rename_path(path("moved/a"), path("alone/a"));
    const Fault fault = fault_of([&] { schema_of("alone/a"); });
    BOOST_TEST(contains(fault.message, "the file is missing, and so is its store"));
    BOOST_TEST(contains(fault.hint, "tenon export"));
}

BOOST_AUTO_TEST_CASE(every_key_of_a_reference_is_required_and_no_other_is_allowed) {
    capture("outputs/a");
    const json::object original = json_of(reference_file).as_object();

    for (const json::key_value_pair& member : original) {
        json::object lacking = original;
        lacking.erase(member.key());
        write(reference_file, compact_json(lacking));
        BOOST_TEST(is_invalid(fmt::format("lacks the key '{}'", member.key_c_str()),
                              [&] { schema_of("outputs/a"); }));

        lacking[member.key()] = nullptr;
        write(reference_file, compact_json(lacking));
        BOOST_TEST(is_invalid(fmt::format("'{}' must be", member.key_c_str()),
                              [&] { schema_of("outputs/a"); }));
    }

    write(reference_file, compact_json(original));
    edit(reference_file, [](json::object& fields) { fields["extra"] = 1; });
    BOOST_TEST(is_invalid("has the unknown key 'extra'", [&] { schema_of("outputs/a"); }));
}

BOOST_AUTO_TEST_CASE(a_wrong_value_in_a_reference_is_named) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"version", R"("schemaxis.schema-snapshot/3")", "'version' must be"},
        {"version", R"("schemaxis.schema-snapshot/1")", "the manifest has the unknown key"},
        {"provider", R"("")", "'provider' must be text that is not empty"},
        {"provider", "100000000000000000000000", "'provider' must be text"},
        {"documentVersion", R"("demo/2")", "the schema describes 'demo/1', not 'demo/2'"},
        {"authored", "1", "'authored' must be true or false, not 1"},
        {"bytes", "46.0", "'bytes' must be a count without a point, not 46.0"},
        {"bytes", "-46", "'bytes' must be a count"},
        {"bytes", "true", "'bytes' must be a count"},
        {"bytes", "45", "expected 45 bytes, found 46"},
        {"sha256", '"' + std::string(64, 'A') + '"', "'sha256' must be a SHA-256 digest"},
        {"sha256", '"' + std::string(64, 'a') + '"', "'schema' must be \"schemas/aaaa"},
        {"schema", R"("../elsewhere.json")", "'schema' must be \"schemas/"},
        {"canonicalisation", R"("rfc8785")", "must be \"python-json-sort-keys-utf8/1\""},
        {"provenance", "[]", "'provenance' must be a map"},
        {"root", R"("../..")", "the file is missing"},
    };

    capture("outputs/a");
    const json::object original = json_of(reference_file).as_object();
    for (const auto& [key, value, message] : cases) {
        json::object changed = original;
        changed[key] = parse_json(value, {.exact_integers = true});
        write(reference_file, compact_json(changed));
        BOOST_TEST(is_invalid(message, [&] { schema_of("outputs/a"); }));
    }
}

BOOST_AUTO_TEST_CASE(a_root_is_an_ancestor_and_is_spelt_in_one_way) {
    store::Reference reference = capture("outputs/a").reference;

    for (const char* root :
         {"../", "./..", "../.", "../a/..", "/", "..//..", "...", "..\\..", "a"}) {
        reference.root = root;
        BOOST_TEST(
            is_invalid("'root' must be", [&] { store::Reference::parse(reference.text()); }));
    }

    reference.set_depth(500);
    write(reference_file, reference.text());
    BOOST_TEST(is_invalid("there is no root 500 levels above", [&] { schema_of("outputs/a"); }));

    reference.set_depth(1);
    write("outputs/schemas/schema.snapshot.json", reference.text());
    BOOST_TEST(is_invalid("must lie outside the store", [&] { schema_of("outputs/schemas"); }));
}

BOOST_AUTO_TEST_CASE(a_reference_that_is_not_strict_json_is_refused_with_its_path) {
    for (const char* text : {"", "[]", "{", R"({"a": 1, "a": 1})", R"({"a": NaN})", "\xFF"}) {
        write(reference_file, text);
        BOOST_TEST(is_invalid(path(reference_file).string(), [&] { schema_of("outputs/a"); }));
    }

    boost::filesystem::resize_file(path(reference_file), 1UL << 30);
    BOOST_TEST(is_invalid("larger than the limit of 16 MiB", [&] { schema_of("outputs/a"); }));
}

BOOST_AUTO_TEST_CASE(each_changed_byte_of_an_object_is_found_and_nothing_is_regenerated) {
    capture("outputs/a");
    const Path object = path("outputs/" + demo_object());
    const std::string original = read(object);

    for (std::size_t i = 0; i < original.size(); ++i) {
        std::string changed = original;
        changed[i] ^= 1;
        write(object, changed);

        const Fault fault = fault_of([&] { schema_of("outputs/a"); });
        BOOST_TEST(fault.path == object.string());
        BOOST_TEST(contains(fault.message, "the content has changed"));
        BOOST_TEST(contains(fault.hint, "restore the file from a verified backup"));
        BOOST_TEST(read(object) == changed);
    }
}

BOOST_AUTO_TEST_CASE(a_file_that_is_missing_a_link_or_not_regular_is_refused) {
    for (const Path& name : {reference_file, Path("outputs/" + demo_object())}) {
        const auto is_refused = [&](const std::string& problem) {
            return is_invalid(name.string() + ": " + problem, [&] { schema_of("outputs/a"); });
        };

        capture("outputs/a");
        replace_by_link(name);
        BOOST_TEST(is_refused("this is a link"));

        remove(name);
        BOOST_TEST(is_refused("the file is missing"));

        ::mkfifo(path(name).c_str(), 0600);
        BOOST_TEST(is_refused("this is not a regular file"));
        remove("outputs");
    }

    capture("outputs/a");
    replace_by_link("outputs/schemas");
    BOOST_TEST(is_invalid("schemas: this is a link", [&] { schema_of("outputs/a"); }));
}

BOOST_AUTO_TEST_CASE(
    an_object_with_the_right_digest_must_still_be_strict_canonical_and_standalone) {
    const std::string version = R"("properties":{"version":{"const":"demo/1"}})";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"{" + version + "}", "not in the canonical form"},
        {"{ " + version + "}\n", "not in the canonical form"},
        {"\xEF\xBB\xBF{" + version + "}\n", "not in the canonical form"},
        {"{" + version + ",\"a\":1}\n", "not in the canonical form"},
        {R"({"a":1e2,)" + version + "}\n", "not in the canonical form"},
        {R"({"a":"\u00e9",)" + version + "}\n", "not in the canonical form"},
        {R"({"a":1,"a":1,)" + version + "}\n", "the key 'a' occurs twice"},
        {R"({"a":1e400,)" + version + "}\n", "the number 1e400 is too large"},
        {R"({"$ref":"x.json",)" + version + "}\n", "the schema is not standalone"},
        {"{}\n", "does not name its document version"},
        {"", "not valid JSON"},
    };

    for (const auto& [bytes, message] : cases) {
        forge("run", bytes);
        BOOST_TEST(is_invalid(message, [&] { schema_of("run"); }));
    }
}

BOOST_AUTO_TEST_CASE(the_document_beside_a_reference_must_have_its_version) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"({"version": "demo/2"})", R"(has the version "demo/2", but its schema is for 'demo/1')"},
        {"{}", "the document has no version"},
        {"[]", "the document has no version"},
        {"{", "authored.json: this is not valid JSON"},
    };

    capture("outputs/a");
    for (const auto& [document, message] : cases) {
        write("outputs/a/authored.json", document);
        BOOST_TEST(is_invalid(message, [&] { schema_of("outputs/a"); }));
    }

    write("outputs/a/authored.json", R"({"version": "demo/1"})");
    BOOST_TEST(contains(schema_of("outputs/a"), "demo/1"));
    replace_by_link("outputs/a/authored.json");
    BOOST_TEST(is_invalid("authored.json: this is a link", [&] { schema_of("outputs/a"); }));
}

BOOST_AUTO_TEST_CASE(one_reader_verifies_an_object_once_for_all_threads) {
    const store::Captured captured = capture("outputs/a");
    store::Reader reader;

    std::vector<const std::string*> seen(200);
    parallel_for(seen.size(), 8,
                 [&](std::size_t i) { seen[i] = reader.read(captured.path).bytes.get(); });
    BOOST_TEST(std::ranges::count(seen, seen.front()) == 200);
}

BOOST_AUTO_TEST_CASE(a_remembered_object_vouches_for_no_other_store_size_or_version) {
    store::Reader reader;
    reader.read(capture("outputs/a").path);

    const Path elsewhere = capture("other/a").path;
    remove("other/" + demo_object());
    BOOST_TEST(is_invalid("the file is missing", [&] { reader.read(elsewhere); }));

    edit(reference_file, [](json::object& fields) { fields["documentVersion"] = "demo/2"; });
    BOOST_TEST(is_invalid("not 'demo/2'", [&] { reader.read(path(reference_file)); }));

    edit(reference_file, [](json::object& fields) { fields["bytes"] = 1; });
    BOOST_TEST(is_invalid("expected 1 byte", [&] { reader.read(path(reference_file)); }));
}

BOOST_AUTO_TEST_SUITE_END()
