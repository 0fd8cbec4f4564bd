#pragma once

#include "tenon/registry/validator/rule.hpp"

namespace tenon::registry::validator {

/// As `Schema::fill_stand_ins` describes.
bool fill_stand_ins(const Rule& rule, json::value& value);

}  // namespace tenon::registry::validator
