#pragma once

#include <initializer_list>
#include <string_view>

#include "tenon/registry/validator/rule.hpp"

// Writing a schema from the rules of another.

namespace tenon::registry::validator {

/// What a user can write without quotes, and so may become text.
constexpr TypeSet plain_scalar_types = null_type | boolean_type | number_type;

using Keywords = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, Keywords words);

/// A keyword that describes a value and constrains nothing.
bool is_annotation(std::string_view keyword);

/// Those of them that the rule has. It must not be `true` or `false`.
void copy_keywords(const Rule& rule, Keywords keywords, json::object& schema);

/// The bounds on text and lists, and perhaps on numbers.
void copy_bounds(const Rule& rule, bool with_numbers, json::object& schema);

json::value keyword_schema(std::string_view keyword, json::value value);

/// Appends to `allOf`.
void add_part(json::object& schema, json::value part);

/// Sets a keyword, under `allOf` if the schema has it already.
void add_keyword(json::object& schema, std::string_view keyword, json::value value);

/// The value of `type` for a set that is not empty.
json::value type_keyword(TypeSet types);

}  // namespace tenon::registry::validator
