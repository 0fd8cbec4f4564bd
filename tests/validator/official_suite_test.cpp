#include <fmt/format.h>

#include "schema_cases.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/support/checks.hpp"
#include "tenon/support/paths.hpp"

using namespace tenon;
using namespace tenon::test;

BOOST_AUTO_TEST_SUITE(official_suite_tests)

namespace {

struct Tally {
    std::size_t answered = 0;
    std::size_t refused = 0;
};

void run_group(const json::value& group, Tally& tally) {
    const json::array& cases = group.at("tests").as_array();

    std::optional<registry::Schema> schema;
    try {
        schema = registry::Schema::compile(group.at("schema"));
    } catch (const Error& error) {
        BOOST_TEST(error.fault().code == "INVALID_SCHEMA");
        BOOST_TEST_MESSAGE(compact_json(group.at("description")) << ": " << error.what());
        tally.refused += cases.size();
        return;
    }

    for (const json::value& example : cases) {
        const auto violations = schema->validate(example.at("data"));
        BOOST_TEST(violations.empty() == example.at("valid").as_bool(),
                   compact_json(group.at("description")) << compact_json(example));
        for (const registry::Violation& violation : violations) {
            BOOST_TEST(!violation.hint.empty());
        }
        ++tally.answered;
    }
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_case_gets_the_right_answer_or_its_schema_is_refused) {
    const Path folder = test_data_or_skip("json-schema-test-suite") / "draft2020-12";

    Tally tally;
    for (const DirectoryEntry& entry : list_directory(folder)) {
        const json::value groups = parse_json(read_file(folder / entry.name));
        for (const json::value& group : groups.as_array()) {
            run_group(group, tally);
        }
    }

    fmt::print("JSON Schema suite: {} cases answered, {} refused\n", tally.answered, tally.refused);
    BOOST_TEST(tally.answered == 1241);
    BOOST_TEST(tally.refused == 58);
}

BOOST_AUTO_TEST_SUITE_END()
