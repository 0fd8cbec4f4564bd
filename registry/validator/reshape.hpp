#pragma once

#include "tenon/registry/validator/rule.hpp"

namespace tenon::registry::validator {

/// Fills defaults and turns plain scalars into text, as `Schema::conform` describes. It follows
/// every keyword that says what a value is, and none that only tests it (`not`, `if`, `contains`).
void reshape(const Rule& rule, json::value& value, const ConformOptions& options);

}  // namespace tenon::registry::validator
