// A schema, and then values to hold against it.

#include "../../validator/schema_cases.hpp"
#include "seeds.hpp"
#include "target.hpp"
#include "tenon/registry/authored_schema.hpp"

namespace tenon::fuzz {
namespace {

void hold_against(const registry::Schema& schema, std::string_view text) {
    json::value value = parse_json(text);
    for (const registry::Violation& violation : schema.validate(value)) {
        require(!violation.message.empty() && !violation.hint.empty(), "a violation is explained");
    }

    if (schema.conform(value).violations.empty()) {
        require(schema.validate(value).empty(), "what has conformed is valid");
    }

    json::value partly_known = test::with_placeholders(text);
    if (schema.conform(partly_known).violations.empty()) {
        schema.fill_stand_ins(partly_known);
    }
}

void read_schema(std::string_view text) {
    const Bundle bundle = Bundle::parse(text);
    const json::value document = parse_json(bundle.head, {.exact_integers = true});
    const auto schema = registry::Schema::compile(document);

    for (const auto& [name, value] : bundle.files) {
        succeeds([&] { hold_against(schema, value); });
    }

    if (document.is_object()) {
        const json::object authored = registry::authored_standalone_schema(document, {});
        require(succeeds([&] { registry::Schema::compile(authored); }),
                "the authored form of a schema is a schema");
    }
}

}  // namespace

Target schema_target() {
    constexpr int random_schemas = 200;

    Target target{.read = read_schema, .sources = {"registry/validator"}};
    test::RandomJson random(1);
    const auto add_seed = [&](const std::string& schema) {
        const json::value partly_known = random.partly_replaced(random.value(), "?");
        const Bundle seed{schema,
                          {{"a", compact_json(random.value())}, {"b", compact_json(partly_known)}}};
        target.seeds.push_back(seed.text());
    };

    for (const std::string& text : literals_in({"tests/validator"})) {
        add_seed(text.starts_with('{') ? text : compact_json(json::object{{"pattern", text}}));
    }
    for (int count = 0; count < random_schemas; ++count) {
        add_seed(compact_json(random.document()));
    }
    return target;
}

}  // namespace tenon::fuzz
