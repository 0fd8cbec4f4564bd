#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tenon/registry/validator/rule.hpp"

namespace tenon::registry::validator {

/// Compiles the schema found at a JSON pointer of the document.
using CompileSubschema = std::function<const Rule*(const json::value&, std::string pointer)>;

/// Checks the form of one keyword and puts it into the rule, or throws INVALID_SCHEMA. Identifiers
/// and references are only checked for their form, since they concern the whole document.
void read_keyword(Rule& rule, std::string_view name, const json::value& value,
                  const CompileSubschema& compile);

}  // namespace tenon::registry::validator
