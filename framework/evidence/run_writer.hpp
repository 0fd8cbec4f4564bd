#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "tenon/evidence/case_writer.hpp"
#include "tenon/evidence/clock.hpp"
#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/run_records.hpp"

namespace tenon::evidence {

/// Owns a run's directory and its lock, from the claim to the seal. If it ends before `finalize`,
/// the directory stays as run.tmp-<id> and can be resumed.
///
/// `log`, `shared_files` and `keep_read_set` may be used from many threads.
class RunWriter {
public:
    /// Claims the directory of that id: a new one, or an interrupted one, whose top is cleared.
    /// Throws RUN_LIVE if another process has it.
    RunWriter(const OutputRoot& root, const std::string& id);

    const Path& directory() const { return directory_; }

    bool is_resumed() const { return resumed_; }

    EventLog& log() { return log_; }

    SharedFiles& shared_files() { return shared_; }

    /// Writes or replaces a sealed file outside nodes/.
    void write(const std::string& path, std::string_view bytes);

    /// Seals a file outside nodes/ that the caller wrote.
    void note(const std::string& path, const Digest& sha256);

    /// Keeps the text of a document or a table.
    DocumentRecord keep_document(const std::string& source, std::string_view text);

    /// Writes a set of reads, once.
    void keep_read_set(const Digest& digest, std::string_view text);

    void write_reference(std::string_view text);

    /// The manifest of a run that is under way.
    void write_manifest(const Manifest& manifest);

    /// Closes the log, and writes the manifest and the seal. Returns the seal's digest.
    Digest seal(Manifest manifest, const std::vector<const CaseSummary*>& cases);

    /// Makes the sealed run durable. Unless it was cancelled, the directory then takes its final
    /// name and `latest` points at it.
    void finalize(RunStatus status);

private:
    void clear_interrupted_run();
    void remove_stale_cases(const std::vector<const CaseSummary*>& cases) const;
    void seal_events();
    Digest write_seal(const std::vector<const CaseSummary*>& cases) const;

    OutputRoot root_;
    std::string id_;
    Path directory_;
    bool resumed_;
    EventLog log_;
    SharedFiles shared_;

    std::mutex mutex_;
    std::map<std::string, Digest> sealed_;
};

}  // namespace tenon::evidence
