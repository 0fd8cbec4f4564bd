#pragma once

#include <string>
#include <string_view>

namespace tenon::registry::validator {

/// An ECMAScript pattern in Boost's Perl syntax, with the same meaning. The two differ in `$`, `.`,
/// `\v`, `[^]` and more, and Boost's `\d`, `\w` and `\s` follow the locale, so the result spells
/// out every anchor and every set of characters. It is ASCII.
std::string to_boost_syntax(std::wstring_view pattern);

/// Throws INVALID_SCHEMA.
[[noreturn]] void refuse_pattern(std::string_view cause);

}  // namespace tenon::registry::validator
