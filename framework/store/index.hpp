#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/path.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::store {

/// `schemas/index.json`: each object's size, and the distinct circumstances in which it was seen.
/// It describes the store. No read depends on it, and it never shows that an object is unused.
class Index {
public:
    struct Entry {
        std::uint64_t bytes = 0;
        std::set<std::string> observations;  ///< Canonical text. None means unknown.
    };

    /// Nothing if there is no index. Throws INVALID_SCHEMA_SNAPSHOT if it is damaged.
    static std::optional<Index> load(const Path& root);

    const std::map<Digest, Entry>& entries() const { return entries_; }

    /// True if the index has the reference's object, at its size, and its observation.
    bool records(const Reference& reference) const;

    /// These throw INVALID_SCHEMA_SNAPSHOT if the index has another size for the object.
    void require_size(const Digest& digest, std::uint64_t bytes) const;
    void add_object(const Digest& digest, std::uint64_t bytes);
    void add(const Reference& reference);

    /// The canonical bytes of its file.
    std::string text() const;

    /// Replaces the file atomically and durably. The caller holds the store's lock.
    void save(const Path& root) const;

private:
    static Index parse(std::string_view text);

    std::map<Digest, Entry> entries_;
};

/// What to do about a damaged or missing index.
constexpr std::string_view rebuild_hint =
    "check the store with 'tenon store inspect', then run 'tenon store rebuild-index'";

/// For a store that has objects and no index.
Fault missing_index_fault(const Path& root);

}  // namespace tenon::store
