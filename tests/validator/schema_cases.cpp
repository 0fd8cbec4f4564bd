#include "schema_cases.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "tenon/registry/placeholder.hpp"
#include "tenon/support/paths.hpp"
#include "tenon/support/process.hpp"
#include "tenon/support/scratch.hpp"

namespace tenon::test {
namespace {

constexpr const char* verdict_script = R"(
import json, sys
from jsonschema import Draft202012Validator as Validator
verdicts = []
for schema, values in json.load(open(sys.argv[1], encoding="utf-8")):
    Validator.check_schema(schema)
    validator = Validator(schema)
    verdicts.append([validator.is_valid(value) for value in values])
json.dump(verdicts, sys.stdout)
)";

void for_each_child(json::value& value, const std::function<void(json::value&)>& take) {
    if (value.is_array()) {
        std::ranges::for_each(value.get_array(), take);
    } else if (value.is_object()) {
        for (json::key_value_pair& member : value.get_object()) {
            take(member.value());
        }
    }
}

void put_placeholders(json::value& value) {
    if (value == "?") {
        value = registry::unknown_value();
    } else if (value == "@") {
        value = registry::file_mark + std::string("handle");
    }
    for_each_child(value, put_placeholders);
}

}  // namespace

json::value with_placeholders(std::string_view text) {
    json::value value = parse_json(text);
    put_placeholders(value);
    return value;
}

registry::Schema schema_of(std::string_view text) {
    return registry::Schema::compile(parse_json(text));
}

json::value with_shared_fields(std::string_view text) {
    json::value schema = parse_json(text);
    schema.as_object()["$defs"] =
        parse_json(read_file(source_directory() / "sdk/shared_fields.json"));
    return schema;
}

std::string lines_of(const std::vector<registry::Violation>& violations) {
    std::string lines;
    for (const registry::Violation& violation : violations) {
        lines += fmt::format("{}{} {}{}: {} ({})", lines.empty() ? "" : "\n", violation.code,
                             violation.pointer, violation.at_key ? "#" : "", violation.message,
                             violation.hint);
    }
    return lines;
}

std::vector<std::vector<bool>> python_verdicts(const json::array& cases) {
    const Scratch scratch;
    const Path input = scratch.write("cases.json", compact_json(cases));
    const Finished python = run_program({{system_python, "-c", verdict_script, input.string()}});
    BOOST_TEST_REQUIRE(python.status == 0, python.err);

    const json::value reply = python.json();
    std::vector<std::vector<bool>> verdicts;
    for (const json::value& row : reply.as_array()) {
        std::vector<bool>& answers = verdicts.emplace_back();
        for (const json::value& answer : row.as_array()) {
            answers.push_back(answer.as_bool());
        }
    }
    return verdicts;
}

json::value RandomJson::pick(std::string_view choices) {
    const json::value listed = parse_json(choices);
    return listed.at(below(listed.as_array().size()));
}

json::value RandomJson::value(int depth) {
    const std::size_t shape = depth > 0 ? below(3) : 0;
    if (shape == 0) {
        // No 0 or 1, which python3-jsonschema 4.10 takes for false and true inside lists.
        return pick(R"([null, true, false, 2, 2.0, 3, -4, 2.5, 6, "", "a", "ab", "b", "é"])");
    }

    json::array items;
    json::object members;
    for (std::size_t count = below(4); count > 0; --count) {
        items.push_back(value(depth - 1));
        members[pick(R"(["a", "b", "ab"])").as_string()] = items.back();
    }
    return shape == 1 ? json::value(items) : json::value(members);
}

json::value RandomJson::document() {
    json::object root;
    add_applicator(root, 3, true);
    add_applicator(root, 2, true);
    root["$defs"].emplace_object()["d"] = schema(2, false);
    return root;
}

json::value RandomJson::partly_replaced(json::value original, const json::value& replacement) {
    for_each_child(original, [&](json::value& child) {
        child = below(3) == 0 ? replacement : partly_replaced(child, replacement);
    });
    return original;
}

json::value RandomJson::schema(int depth, bool may_refer) {
    if (below(12) == 0) {
        return below(2) == 0;
    }

    json::object keywords;
    for (std::size_t count = 1 + below(2); count > 0; --count) {
        if (depth > 0 && below(2) == 0) {
            add_applicator(keywords, depth, may_refer);
        } else {
            add_assertion(keywords);
        }
    }
    return keywords;
}

void RandomJson::add_assertion(json::object& keywords) {
    const json::value assertion = pick(R"([
        {"type": "string"}, {"type": "integer"}, {"type": "number"}, {"type": "object"},
        {"type": "array"}, {"type": ["boolean", "null"]}, {"type": ["string", "object"]},
        {"const": 2}, {"const": "a"}, {"const": [2]}, {"enum": ["a", "b", 3, null, {"a": 2}]},
        {"minimum": 2.5}, {"maximum": 3}, {"exclusiveMinimum": 2}, {"exclusiveMaximum": 3},
        {"multipleOf": 2}, {"multipleOf": 1.5}, {"minLength": 1}, {"maxLength": 1},
        {"pattern": "^a"}, {"pattern": "^.$"}, {"minItems": 2}, {"maxItems": 1},
        {"uniqueItems": true}, {"minProperties": 2}, {"maxProperties": 1}, {"required": ["a"]},
        {"required": ["b", "ab"]}, {"dependentRequired": {"a": ["b"]}}])");
    keywords.insert(*assertion.as_object().begin());
}

void RandomJson::add_applicator(json::object& keywords, int depth, bool may_refer) {
    const json::value picked = pick(R"([
        "properties", "properties", "patternProperties", "dependentSchemas", "allOf", "anyOf",
        "oneOf", "prefixItems", "items", "contains", "additionalProperties", "propertyNames", "not",
        "if", "$ref"])");
    const std::string name(picked.as_string());
    const auto inner = [&] { return schema(depth - 1, may_refer); };

    if (name == "$ref") {
        keywords[may_refer ? "$ref" : "$comment"] = "#/$defs/d";
    } else if (name == "properties" || name == "patternProperties" || name == "dependentSchemas") {
        keywords[name] = json::object{{"a", inner()}, {"b", inner()}};
    } else if (name.ends_with("Of") || name == "prefixItems") {
        keywords[name] = json::array{inner(), inner()};
    } else {
        keywords[name] = inner();
    }

    if (name == "if") {
        keywords["then"] = inner();
        keywords[below(2) == 0 ? "else" : "then"] = inner();
    } else if (name == "contains" && below(2) == 0) {
        keywords[below(2) == 0 ? "minContains" : "maxContains"] = 1 + below(2);
    }
}

}  // namespace tenon::test
