#pragma once

#include <optional>
#include <string>

#include "tenon/cache/digest_memo.hpp"
#include "tenon/cache/key.hpp"
#include "tenon/evidence/case_writer.hpp"

namespace tenon::cache {

/// Written last. It vouches for every other file of its entry, and by its checksum for itself.
struct EntryManifest {
    std::string manifest_version = "tenon.cache-entry/1";
    Digest checksum;  ///< Of this file's text, with zeros here.
    Digest cache_key;
    std::string node_id;
    std::string run_id;
    evidence::FileRecord meta;
    evidence::FileRecord output_index;
    evidence::StepResult result;
};

BOOST_DESCRIBE_STRUCT(EntryManifest, (),
                      (manifest_version, checksum, cache_key, node_id, run_id, meta, output_index,
                       result))

struct EntryMeta {
    std::string version = "tenon.cache-meta/1";
    std::vector<KeyPart> parts;
};

BOOST_DESCRIBE_STRUCT(EntryMeta, (), (version, parts))

/// One result in the cache. What finds it damaged throws CACHE_DAMAGED, naming the file.
class Entry {
public:
    /// Nothing if there is no such directory.
    static std::optional<Entry> open(const Path& directory, const Digest& key);

    /// Fills a new directory with copies of what an attempt left in `case_directory`.
    static void write(const Path& directory, EntryManifest manifest, const EntryMeta& meta,
                      const Path& case_directory, std::string_view reads, DigestMemo& memo,
                      evidence::SharedFiles& shared);

    const Path& directory() const { return directory_; }

    const EntryManifest& manifest() const { return manifest_; }

    const evidence::StepResult& result() const { return manifest_.result; }

    Path output_location(const evidence::OutputRecord& output) const;

    /// Checks every file where it lies, but for the set of reads.
    void verify(DigestMemo& memo) const;

    /// Links the outputs and the logs into a case's directory, and records them there.
    void restore(evidence::CaseWriter& writer, DigestMemo& memo,
                 evidence::SharedFiles& shared) const;

    /// Throws CACHE_DAMAGED with that cause.
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    explicit Entry(Path directory) : directory_(std::move(directory)) {}

    void read_manifest(File& file, const Digest& key);
    void require_file(DigestMemo& memo, const Path& path, const std::string& name,
                      const Content& expected) const;

    Path directory_;
    EntryManifest manifest_;
};

}  // namespace tenon::cache
