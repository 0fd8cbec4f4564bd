#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <boost/json/value.hpp>

// Boost.JSON holds the tree. Its own parser and writer are not used: the parser misrounds doubles
// and accepts duplicate keys, and the writer prints 1 as 1E0.
//
// Write `json::value v = x`, never `json::value v{x}`, which makes a list of one.

namespace tenon {

namespace json = boost::json;

constexpr std::size_t nesting_limit = 256;

struct JsonOptions {
    /// Keep integers beyond 64 bits exactly instead of rounding them to doubles. Such a tree is
    /// for writing again: its huge integers are strings for which `is_huge_integer` holds.
    bool exact_integers = false;

    std::size_t max_depth = nesting_limit;
    json::storage_ptr storage;
};

/// Strict JSON. Duplicate keys, numbers too large for a double, lone surrogates and trailing text
/// are faults (INVALID_JSON, DUPLICATE_KEY, LIMIT_EXCEEDED) with line, column and excerpt, to which
/// the caller adds the file. A leading byte order mark is accepted.
json::value parse_json(std::string_view text, const JsonOptions& options = {});

/// Starts the string that stands for a huge integer. No UTF-8 text holds this byte.
constexpr char huge_integer_mark = '\xFD';

bool is_huge_integer(const json::value& value);

/// `python-json-sort-keys-utf8/1`: sorted keys, no spaces, one final line feed.
std::string canonical_json(const json::value& value);

/// On one line, with keys in their own order and no final line feed.
std::string compact_json(const json::value& value);

/// "text", "a number", "a list", "a map", "true or false" or "nothing", for messages.
std::string_view kind_name(const json::value& value);

/// A key as one step of a JSON pointer, with its leading slash.
std::string pointer_step(std::string_view key);

}  // namespace tenon
