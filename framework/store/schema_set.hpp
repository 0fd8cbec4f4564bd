#pragma once

#include <map>
#include <string>

#include "tenon/sdk/json.hpp"

// The members of a bundle, apart from their files. Use these within `checking`.

namespace tenon::store {

/// Schemas by the file names under which they refer to each other.
using SchemaSet = std::map<std::string, json::value>;

struct SplitSchema {
    std::string entry_point;
    SchemaSet members;
};

/// Moves each of the `$defs` to the member for its `x-tenon-category`, or else to the common one,
/// and points every reference at the member that now holds its target.
SplitSchema split_by_category(const json::value& schema, const std::string& provider);

/// Refuses a reference, used or not, whose target is not in the set. Nothing is fetched.
void require_closed(const SchemaSet& members);

}  // namespace tenon::store
