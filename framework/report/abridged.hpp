#pragma once

#include <string>

#include "tenon/sdk/json_writer.hpp"

namespace tenon::report {

/// How many items of a list or a map the page shows.
constexpr std::size_t most_items_shown = 200;

/// Writes a value for a reader of the page. Long text, lists and maps are cut, and say so where
/// they end. An integer that JavaScript would round becomes text.
void write_abridged(JsonWriter& writer, const json::value& value);

std::string abridged_text(const json::value& value);

}  // namespace tenon::report
