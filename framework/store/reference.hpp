#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/json.hpp"

namespace tenon::store {

constexpr std::string_view reference_name = "schema.snapshot.json";

/// A version 2 reference: names one object of a shared store.
struct Reference {
    std::string provider;
    std::string document_version;
    bool authored = false;
    std::string root = ".";  ///< From the reference's directory: "." or ".." joined by "/".
    Digest sha256;
    std::uint64_t bytes = 0;
    json::object provenance;

    /// Throws INVALID_SCHEMA_SNAPSHOT unless the text has exactly the keys and types of the format.
    static Reference parse(std::string_view text);

    /// The same, from the text's tree.
    static Reference from_tree(const json::value& tree);

    /// How many directories lie between the reference and its root: 0 for ".".
    std::size_t depth() const;

    void set_depth(std::size_t levels);

    /// The canonical bytes of its file.
    std::string text() const;

    /// Covers every field but `root`, which an export rewrites.
    Digest digest_without_root() const;
};

/// A version 1 manifest has no root, its store being beside it, and no provenance.
bool is_manifest(const json::value& tree);
Reference parse_manifest(const json::value& tree);
std::string manifest_text(const Reference& reference);

}  // namespace tenon::store
