#include "tenon/store/index.hpp"

#include <fmt/format.h>

#include "tenon/sdk/publish.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/fields.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/stored_file.hpp"

namespace tenon::store {
namespace {

constexpr std::string_view index_version = "schemaxis.schema-index/1";

std::string observation_of(const Reference& reference) {
    return canonical_json(json::object{{"provider", reference.provider},
                                       {"documentVersion", reference.document_version},
                                       {"authored", reference.authored},
                                       {"provenance", reference.provenance}});
}

Index::Entry parse_entry(const json::value& tree) {
    const Fields fields(tree, "an object's entry", {"bytes", "provenance"});

    Index::Entry entry{.bytes = fields.size("bytes")};
    for (const json::value& item : fields.list("provenance")) {
        const Fields seen(item, "an observation",
                          {"provider", "documentVersion", "authored", "provenance"});
        entry.observations.insert(observation_of({.provider = seen.text("provider"),
                                                  .document_version = seen.text("documentVersion"),
                                                  .authored = seen.flag("authored"),
                                                  .provenance = seen.map("provenance")}));
    }
    return entry;
}

void write_entry(JsonWriter& writer, const Index::Entry& entry) {
    writer.begin_object();
    write_field(writer, "bytes", entry.bytes);

    writer.key("provenance");
    writer.begin_array();
    for (const std::string& observation : entry.observations) {
        writer.raw(trimmed(observation));
    }
    writer.end_array();
    writer.end_object();
}

}  // namespace

std::optional<Index> Index::load(const Path& root) {
    const Path path = root / index_path;
    if (!exists_as(root / store_name, FileType::directory) || !exists_as(path, FileType::file)) {
        return std::nullopt;
    }
    return checking(path, [&] { return parse(read_stored(path)); }, rebuild_hint);
}

Index Index::parse(std::string_view text) {
    const json::value tree = parse_stored(text);
    const Fields fields(tree, "the index", {"version", "canonicalisation", "objects"});
    fields.require("version", index_version);
    fields.require("canonicalisation", canonicalisation);

    Index index;
    for (const json::key_value_pair& member : fields.map("objects")) {
        const std::optional<Digest> digest = Digest::parse(member.key());
        if (!digest) {
            refuse(fmt::format("'{}' is not a SHA-256 digest", shortened(member.key(), 80)));
        }
        index.entries_[*digest] = parse_entry(member.value());
    }
    return index;
}

bool Index::records(const Reference& reference) const {
    const auto found = entries_.find(reference.sha256);
    return found != entries_.end() && found->second.bytes == reference.bytes &&
           found->second.observations.contains(observation_of(reference));
}

void Index::require_size(const Digest& digest, std::uint64_t bytes) const {
    const auto found = entries_.find(digest);
    if (found != entries_.end() && found->second.bytes != bytes) {
        refuse(fmt::format("the index gives {} for {}, which has {}",
                           counted(found->second.bytes, "byte"), object_path(digest), bytes),
               std::string(rebuild_hint));
    }
}

void Index::add_object(const Digest& digest, std::uint64_t bytes) {
    require_size(digest, bytes);
    entries_[digest].bytes = bytes;
}

void Index::add(const Reference& reference) {
    add_object(reference.sha256, reference.bytes);
    entries_[reference.sha256].observations.insert(observation_of(reference));
}

std::string Index::text() const {
    // Keys go out in the canonical order.
    JsonWriter writer;
    writer.begin_object();
    write_field(writer, "canonicalisation", canonicalisation);

    writer.key("objects");
    writer.begin_object();
    for (const auto& [digest, entry] : entries_) {
        writer.key(digest.hex());
        write_entry(writer, entry);
    }
    writer.end_object();

    write_field(writer, "version", index_version);
    writer.end_object();
    return writer.take() + '\n';
}

void Index::save(const Path& root) const {
    publish_file(root / index_path, text(), {.replace = true});
}

Fault missing_index_fault(const Path& root) {
    return fault_at(root / index_path, "the store has objects but no index",
                    std::string(rebuild_hint));
}

}  // namespace tenon::store
