#include "tenon/store/keywords.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"

namespace tenon::store {
namespace {

using namespace std::string_view_literals;

constexpr std::array map_keywords = {"properties"sv,       "$defs"sv,
                                     "definitions"sv,      "patternProperties"sv,
                                     "dependentSchemas"sv, "dependencies"sv};

constexpr std::array list_keywords = {"anyOf"sv, "oneOf"sv, "allOf"sv, "prefixItems"sv};

constexpr std::array single_keywords = {"items"sv,
                                        "additionalProperties"sv,
                                        "if"sv,
                                        "then"sv,
                                        "else"sv,
                                        "not"sv,
                                        "contains"sv,
                                        "propertyNames"sv,
                                        "additionalItems"sv,
                                        "unevaluatedItems"sv,
                                        "unevaluatedProperties"sv};

template <std::size_t size>
bool is_among(std::string_view keyword, const std::array<std::string_view, size>& keywords) {
    return std::ranges::any_of(keywords, [&](std::string_view candidate) {
        // Few keywords share both length and first letter, so this spares most comparisons.
        return candidate.size() == keyword.size() && candidate[0] == keyword[0] &&
               candidate == keyword;
    });
}

[[noreturn]] void refuse_shape(const Trail& trail, std::string_view shape,
                               const json::value& found) {
    refuse(fmt::format("the schema must have {} at {}, not {}", shape, trail.pointer(),
                       kind_name(found)));
}

void visit_schema(const json::value& schema, const Trail* trail, const KeywordVisitor& visit);

void visit_map(const json::value& value, const Trail& trail, const KeywordVisitor& visit) {
    if (!value.is_object()) {
        refuse_shape(trail, "a map", value);
    }
    for (const json::key_value_pair& member : value.get_object()) {
        const Trail step{.parent = &trail, .key = member.key()};
        visit_schema(member.value(), &step, visit);
    }
}

void visit_list(const json::value& value, const Trail& trail, const KeywordVisitor& visit) {
    if (!value.is_array()) {
        refuse_shape(trail, "a list", value);
    }
    const json::array& items = value.get_array();
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Trail step{.parent = &trail, .index = index};
        visit_schema(items[index], &step, visit);
    }
}

void visit_subschemas(const json::value& value, const Trail& trail, const KeywordVisitor& visit) {
    const bool takes_one = is_among(trail.key, single_keywords);

    // Older drafts write a tuple as a list under `items`.
    const bool is_list = is_among(trail.key, list_keywords) || (takes_one && value.is_array());

    if (is_among(trail.key, map_keywords)) {
        visit_map(value, trail, visit);
    } else if (is_list) {
        visit_list(value, trail, visit);
    } else if (takes_one && value.is_object()) {
        visit_schema(value, &trail, visit);
    }
}

void visit_schema(const json::value& schema, const Trail* trail, const KeywordVisitor& visit) {
    if (!schema.is_object()) {
        return;
    }
    for (const json::key_value_pair& member : schema.get_object()) {
        const Trail step{.parent = trail, .key = member.key()};
        visit(step, member.value());
        visit_subschemas(member.value(), step, visit);
    }
}

}  // namespace

std::string Trail::pointer() const {
    const std::string above = parent == nullptr ? "" : parent->pointer();
    return above + pointer_step(index == std::string_view::npos ? key : std::to_string(index));
}

void for_each_keyword(const json::value& schema, const KeywordVisitor& visit) {
    visit_schema(schema, nullptr, visit);
}

bool is_reference_keyword(std::string_view keyword) {
    return keyword == "$ref" || keyword == "$dynamicRef" || keyword == "$recursiveRef";
}

void require_standalone(const json::value& schema) {
    for_each_keyword(schema, [](const Trail& trail, const json::value& value) {
        if (!is_reference_keyword(trail.key) ||
            (value.is_string() && value.get_string().starts_with('#'))) {
            return;
        }
        refuse(fmt::format("the schema is not standalone: {} is {}, which does not start with '#'",
                           trail.pointer(), shortened(compact_json(value), 80)),
               "move what it refers to into $defs, or keep the files together as a bundle");
    });
}

std::string declared_version(const json::value& schema) {
    boost::system::error_code code;
    const json::value* version = schema.find_pointer("/properties/version/const", code);

    if (version == nullptr || !version->is_string() || is_huge_integer(*version)) {
        refuse("the schema does not name its document version as text in properties.version.const");
    }
    return std::string(version->get_string());
}

void require_same_version(std::string_view declared, std::string_view expected) {
    if (declared != expected) {
        refuse(fmt::format("the schema describes '{}', not '{}'", shortened(declared, 80),
                           shortened(expected, 80)));
    }
}

}  // namespace tenon::store
