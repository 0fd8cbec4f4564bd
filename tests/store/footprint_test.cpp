#include <fmt/format.h>

#include "store_scratch.hpp"
#include "tenon/sdk/content.hpp"
#include "tenon/store/bundle.hpp"
#include "tenon/support/paths.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_FIXTURE_TEST_SUITE(footprint_tests, StoreScratch)

namespace {

/// With all the provenance that a run records.
store::Capture calc_capture() {
    return {.provider = "calc",
            .document_version = "schemaxis.calc/1",
            .authored = true,
            .schema =
                parse_json(read_file(test_data_or_skip("schemaxis") / "calc.authored.schema.json")),
            .provenance = parse_json(R"({
                "generator": {"name": "tenon", "version": "0.1.0"},
                "adaptor": {"source": "builtin", "package": null, "schemaBinding": "calc"},
                "application": {"runtimeFamily": "libreoffice", "actualVersion": "7.4.7.2"},
                "schemaSettings": {}})")
                              .as_object()};
}

}  // namespace

BOOST_AUTO_TEST_CASE(ten_captures_of_a_real_schema_take_little_more_than_one) {
    const store::Capture calc = calc_capture();
    for (int run = 0; run < 10; ++run) {
        store::capture(path(fmt::format("outputs/case-{}", run)), calc);
    }

    const std::uint64_t size = Content::of_path(path("outputs")).size;
    BOOST_TEST_MESSAGE("ten captures take " << size << " bytes");
    BOOST_TEST(size <= 45'495U);
    BOOST_TEST(schema_of("outputs/case-9").size() == 38'614U);
}

BOOST_AUTO_TEST_CASE(a_real_schema_bundles) {
    store::write_bundle(path("bundle"), calc_capture());

    BOOST_TEST(store::read_bundle(path("bundle")).members.size() == 2U);
}

BOOST_AUTO_TEST_SUITE_END()
