#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tenon/registry/validator/rule.hpp"

// The parts that messages are made of. Each is short, on one line, and shows no placeholder.

namespace tenon::registry::validator {

/// Text that is no placeholder.
bool is_plain_text(const json::value& value);

/// "'abc'", "1.5", "true", "a list", "a file".
std::string value_phrase(const json::value& value);

/// "text (\"abc\")", "a number (1.5)", "a list", "a file".
std::string typed_value_phrase(const json::value& value);

/// "text or a list", "one of 'line', 'scatter'", "a number or 'auto'".
std::string kind_phrase(TypeSet types, const Choices& choices);

/// The bound that `count` breaks: "at least 2 items", "exactly 1 key".
std::string count_phrase(const CountRange& range, std::size_t count, std::string_view noun);

/// "'argv', 'shell'", or with several keys in a group, "'from' and 'to', 'list'".
std::string groups_phrase(const std::vector<Keys>& groups);

/// A rule as its JSON, for those that no words fit.
std::string schema_phrase(const Rule& rule);

}  // namespace tenon::registry::validator
