#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/digest.hpp"

// The names in and around a store.

namespace tenon::store {

constexpr std::string_view canonicalisation = "python-json-sort-keys-utf8/1";

/// The store, in its root.
constexpr std::string_view store_name = "schemas";

/// From the root.
constexpr std::string_view index_path = "schemas/index.json";
constexpr std::string_view lock_path = "schemas/.lock";

/// Ends the name of every reference and manifest.
constexpr std::string_view snapshot_suffix = ".snapshot.json";

/// Lies in an export until it is whole, checked and durable.
constexpr std::string_view incomplete_marker_name = ".schema-export-incomplete";

/// In another program's run: says where the paths that its records hold were made.
constexpr std::string_view publication_metadata_name = "publication-metadata.json";

/// In a bundle.
constexpr std::string_view bundle_manifest_name = "bundle.json";

/// From the root: "schemas/<sha256>.json".
std::string object_path(const Digest& digest);

/// The digest that a file of the store is named for, if it is named as an object.
std::optional<Digest> object_named(std::string_view name);

/// Letters, digits, '_', '.' and '-', starting with a letter or a digit.
bool is_simple_name(std::string_view name);

}  // namespace tenon::store
