#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/describe/class.hpp>

#include "tenon/sdk/json.hpp"

// The JSON Schemas of Tenon's own records. Their source is the folder schemas/, which is also
// installed as it is: a file for each kind, whose `title` is its version.

namespace tenon::evidence {

struct RecordKind {
    std::string version;  ///< "tenon.trace/1".
    std::string description;
};

BOOST_DESCRIBE_STRUCT(RecordKind, (), (version, description))

/// By version.
std::vector<RecordKind> record_kinds();

/// In one piece, with the shared definitions that it uses. Nothing if no record has that version.
std::optional<json::object> record_schema(std::string_view version);

}  // namespace tenon::evidence
