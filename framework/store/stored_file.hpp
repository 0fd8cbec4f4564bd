#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/json.hpp"

// Reading and writing the files of a store, none of which may be a link.

namespace tenon::store {

/// For a schema, an index and a document.
constexpr std::uint64_t largest_stored_file = 256UL << 20;

/// For a reference and a manifest.
constexpr std::uint64_t largest_snapshot = 16UL << 20;

/// Throws INVALID_SCHEMA_SNAPSHOT for what would be too large to read back.
void require_size_within(std::size_t size, std::uint64_t limit, std::string_view what);

/// False if there is nothing at the path. Throws INVALID_SCHEMA_SNAPSHOT for a link or another
/// type.
bool exists_as(const Path& path, FileType type);

/// The same refusal, where it does not matter whether the path exists.
void refuse_other_than(const Path& path, FileType type);

/// Throws INVALID_SCHEMA_SNAPSHOT unless it is a regular file within the limit.
std::string read_stored(const Path& path, std::uint64_t limit = largest_stored_file);

/// The same, for a file that must have exactly this size and digest.
std::string read_recorded(const Path& path, std::uint64_t size, const Digest& digest);

/// Strict JSON, with integers of any size kept exactly.
json::value parse_stored(std::string_view text, json::storage_ptr storage = {});

/// The map in a file that may be anyone's. Empty unless the file can be read and holds one.
json::object read_if_map(const Path& path);

bool has_text(const json::object& map, std::string_view key, std::string_view text);

/// False if the file does not exist. Throws SCHEMA_SNAPSHOT_EXISTS if it holds other bytes.
bool is_published(const Path& path, std::string_view bytes);

/// The same refusal, for finding a conflict before anything is written.
void refuse_conflict(const Path& path, std::string_view bytes);

/// Makes a read-only file durable with these bytes, and never replaces one: see `is_published`.
void publish_once(const Path& path, std::string_view bytes);

/// Makes a directory and its missing parents so that they survive power loss. The path is absolute.
void make_durable_directories(const Path& directory);

}  // namespace tenon::store
