#pragma once

#include <string>
#include <string_view>

namespace tenon::registry::validator {

/// A reference without a fragment, made absolute against `base` as RFC 3986 says.
std::string resolve_uri(std::string_view base, std::string_view reference);

}  // namespace tenon::registry::validator
