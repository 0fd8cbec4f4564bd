#pragma once

#include <string>
#include <vector>

#include "tenon/evidence/node_records.hpp"
#include "tenon/evidence/seal.hpp"
#include "tenon/evidence/shared_files.hpp"

namespace tenon::evidence {

/// Where an input came from.
struct Origin {
    std::string from;                   ///< A source's path, or the id of a case.
    std::optional<std::string> output;  ///< Of that case.
    Digest sha256;
};

BOOST_DESCRIBE_STRUCT(Origin, (), (from, output, sha256))

/// What the run's own records, and later cases, need of a finished case.
struct CaseSummary {
    std::string node;
    std::string node_id;
    json::object axes;
    Status status = Status::skipped;
    bool counted = true;  ///< False for a nested workflow's case that has no fault of its own.
    std::string started;
    double seconds = 0;
    std::optional<Digest> key;
    std::vector<Origin> inputs;
    bool has_external_source = false;
    std::vector<OutputRecord> outputs;
    std::vector<Check> checks;
    std::vector<SealedFile> files;  ///< From the case's directory, in byte order.

    const OutputRecord* find_output(std::string_view name) const;
};

/// Writes one case's directory, and keeps the digest of each file for the seal, so that nothing is
/// read twice. Others place the payloads, and tell it what they placed.
class CaseWriter {
public:
    /// The directory is made by the first write.
    CaseWriter(const Path& run, const std::string& node_id, SharedFiles& shared);

    const Path& directory() const { return directory_; }

    /// Makes the directory and inputs/, for the inputs to be placed.
    void begin_inputs();

    /// Records the inputs, which lie in inputs/ already, and the parameters.
    void record_request(const json::object& parameters, std::vector<InputRecord> inputs);

    /// Records an attempt's logs. Without `logs` its worker died, and they are read as they are.
    Logs record_attempt_logs(int attempt, const std::optional<Logs>& logs);

    /// Lists the attempts, and makes the last one's logs the case's own.
    void record_attempts(const AttemptList& attempts, const Logs& last_logs);

    /// Records the logs that a cache hit has placed.
    void record_restored_logs(const Logs& logs);

    /// Records the outputs, which lie in outputs/ already. Their index is written, unless a cache
    /// hit has placed one with that digest.
    void record_outputs(std::vector<OutputRecord> outputs,
                        const std::optional<Digest>& placed_index = {});

    void write_reference(std::string_view text);

    /// Removes all that has been written, so that the case can start again.
    void discard();

    /// The same for a directory that an interrupted run began, but its sources stay in place.
    void discard_all_but_sources();

    /// Writes the trace, which declares the case finished.
    CaseSummary finish(const Trace& trace);

    /// Takes over a directory that an interrupted run finished, with the files found there.
    CaseSummary adopt(const Trace& trace, std::vector<InputRecord> inputs,
                      std::vector<OutputRecord> outputs, std::vector<SealedFile> files);

private:
    void write(const std::string& name, std::string_view text);
    void link_or_copy(const std::string& from, const std::string& to, const Digest& sha256);
    void note_payload(const std::string& path, const Content& content);
    void note_origins(std::vector<InputRecord> inputs);
    CaseSummary summarise(const Trace& trace);

    Path directory_;
    SharedFiles& shared_;
    bool made_ = false;
    CaseSummary summary_;
};

}  // namespace tenon::evidence
