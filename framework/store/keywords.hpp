#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tenon/sdk/json.hpp"

namespace tenon::store {

/// The way from the top of a schema to one value. It is valid only during the visit.
struct Trail {
    const Trail* parent = nullptr;
    std::string_view key;
    std::size_t index = std::string_view::npos;  ///< Instead of the key, within a list.

    /// As a JSON pointer.
    std::string pointer() const;
};

/// The keyword is `trail.key`.
using KeywordVisitor = std::function<void(const Trail& trail, const json::value& value)>;

/// Visits each keyword in a schema position: at the top, and below the applicators, `$defs`,
/// `definitions` and `dependencies`. Property names and what `default`, `const`, `enum` and
/// `examples` hold are data. Throws INVALID_SCHEMA_SNAPSHOT if subschemas come in the wrong shape.
void for_each_keyword(const json::value& schema, const KeywordVisitor& visit);

/// `$ref`, `$dynamicRef` or `$recursiveRef`.
bool is_reference_keyword(std::string_view keyword);

/// Throws INVALID_SCHEMA_SNAPSHOT, with the place, for a reference that does not start with '#'.
void require_standalone(const json::value& schema);

/// The text of `properties.version.const`. Throws INVALID_SCHEMA_SNAPSHOT if there is none.
std::string declared_version(const json::value& schema);

/// Throws INVALID_SCHEMA_SNAPSHOT unless the schema's version is the expected one.
void require_same_version(std::string_view declared, std::string_view expected);

}  // namespace tenon::store
