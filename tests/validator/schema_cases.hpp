#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/registry/schema.hpp"

namespace tenon::test {

/// JSON in which the text "?" is an unknown and "@" is a file.
json::value with_placeholders(std::string_view text);

registry::Schema schema_of(std::string_view text);

/// The schema with the SDK's "#/$defs/file" and "#/$defs/files".
json::value with_shared_fields(std::string_view text);

/// One line for each: "CODE pointer: message (hint)". A pointer to a key ends in "#".
std::string lines_of(const std::vector<registry::Violation>& violations);

/// What python3-jsonschema says of each value of each [schema, [value...]]. The test ends if it
/// finds a schema malformed.
std::vector<std::vector<bool>> python_verdicts(const json::array& cases);

/// Small schemas and values from few enough words that they often meet.
class RandomJson {
public:
    explicit RandomJson(unsigned seed) : engine_(seed) {}

    json::value value(int depth = 2);
    json::value document();

    /// The value with some of its members and items, at any depth, replaced.
    json::value partly_replaced(json::value original, const json::value& replacement);

private:
    std::size_t below(std::size_t count) { return engine_() % count; }

    json::value pick(std::string_view choices);
    json::value schema(int depth, bool may_refer);
    void add_assertion(json::object& keywords);
    void add_applicator(json::object& keywords, int depth, bool may_refer);

    std::mt19937 engine_;
};

}  // namespace tenon::test
