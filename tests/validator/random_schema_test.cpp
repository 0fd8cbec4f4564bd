#include "schema_cases.hpp"
#include "tenon/registry/authored_schema.hpp"
#include "tenon/registry/placeholder.hpp"
#include "tenon/support/checks.hpp"

using namespace tenon;
using namespace tenon::test;
using registry::Schema;

BOOST_AUTO_TEST_SUITE(random_schema_tests)

namespace {

constexpr int schema_count = 400;
constexpr int values_per_schema = 25;

json::array valid_values(const Schema& schema, RandomJson& random) {
    json::array values;
    for (int count = 0; count < values_per_schema; ++count) {
        json::value value = random.value();
        if (schema.validate(value).empty()) {
            values.push_back(std::move(value));
        }
    }
    return values;
}

/// Gives the number of values that both accept.
std::size_t check_against_python(const json::array& cases) {
    const auto verdicts = python_verdicts(cases);

    std::size_t accepted = 0;
    for (std::size_t row = 0; row < cases.size(); ++row) {
        const Schema schema = Schema::compile(cases[row].at(0));
        for (std::size_t column = 0; column < verdicts[row].size(); ++column) {
            const json::value& value = cases[row].at(1).at(column);
            const bool is_valid = schema.validate(value).empty();
            BOOST_TEST(is_valid == verdicts[row][column], compact_json(schema.document())
                                                              << " on " << compact_json(value));
            accepted += is_valid ? 1 : 0;
        }
    }
    return accepted;
}

}  // namespace

BOOST_AUTO_TEST_CASE(answers_equal_those_of_python_jsonschema) {
    RandomJson random(1);
    json::array cases;
    for (int count = 0; count < schema_count; ++count) {
        json::array values;
        while (values.size() < values_per_schema) {
            values.push_back(random.value());
        }
        cases.push_back(json::array{random.document(), values});
    }

    const std::size_t accepted = check_against_python(cases);
    BOOST_TEST(accepted > schema_count * values_per_schema / 4);
    BOOST_TEST(accepted < schema_count * values_per_schema * 3 / 4);
}

BOOST_AUTO_TEST_CASE(hiding_parts_of_a_valid_value_behind_unknowns_breaks_no_rule) {
    RandomJson random(2);
    for (int count = 0; count < schema_count; ++count) {
        const Schema schema = Schema::compile(random.document());
        for (const json::value& value : valid_values(schema, random)) {
            json::value hidden = random.partly_replaced(value, registry::unknown_value());
            BOOST_TEST(schema.validate(hidden).empty(), compact_json(schema.document())
                                                            << " on " << compact_json(hidden));

            if (schema.fill_stand_ins(hidden)) {
                BOOST_TEST(lines_of(schema.validate(hidden)) == "");
                BOOST_TEST(!contains(compact_json(hidden), "\uFFFD"));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(conforming_leaves_a_valid_value_valid) {
    RandomJson random(3);
    for (int count = 0; count < schema_count; ++count) {
        const Schema schema = Schema::compile(random.document());
        for (const json::value& value : valid_values(schema, random)) {
            json::value conformed = value;
            BOOST_TEST(lines_of(schema.conform(conformed).violations) == "");
            BOOST_TEST((conformed == value), compact_json(schema.document())
                                                 << " on " << compact_json(value));
        }
    }
}

BOOST_AUTO_TEST_CASE(the_authored_schema_accepts_valid_values_with_any_parts_as_expressions) {
    RandomJson random(4);
    json::array cases;
    std::size_t total = 0;
    for (int count = 0; count < schema_count; ++count) {
        const Schema schema = Schema::compile(random.document());
        const Schema authored =
            Schema::compile(registry::authored_standalone_schema(schema.document(), {}));

        json::array written = valid_values(schema, random);
        for (json::value& value : written) {
            value = random.partly_replaced(value, "${{ inputs.x }}");
            BOOST_TEST(authored.validate(value).empty(), compact_json(schema.document())
                                                             << " on " << compact_json(value));
        }
        total += written.size();
        cases.push_back(json::array{authored.document(), written});
    }

    BOOST_TEST(check_against_python(cases) == total);
}

BOOST_AUTO_TEST_SUITE_END()
