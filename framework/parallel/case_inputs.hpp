#pragma once

#include <vector>

#include "tenon/parallel/run_context.hpp"

namespace tenon::parallel {

/// The inputs of one case: what they hold, where the run retains them, and how a worker gets them.
class CaseInputs {
public:
    /// Takes the content of each input. It writes nothing in the run. The arguments must outlive
    /// it.
    CaseInputs(const RunContext& context, const std::vector<workflow::Input>& inputs);

    const std::vector<evidence::InputRecord>& records() const { return records_; }

    // These link them into a case's inputs/, which must exist.
    void place_sources(const Path& case_directory) const;
    void place_outputs(const Path& case_directory) const;

    /// For a worker, which takes sources from where they were placed and outputs from their
    /// producers. Throws INPUT_DAMAGED if one no longer has the bytes that were keyed.
    std::vector<runtime::JobInput> for_job(const Path& case_directory) const;

    /// SOURCE_CHANGED for each source that is used in place and is no longer as it was keyed.
    std::vector<Fault> changes_in_place() const;

private:
    class Names;

    evidence::InputRecord source_record(const workflow::Input& input, Names& names) const;
    evidence::InputRecord output_record(const workflow::Input& input, Names& names) const;

    Path produced_at(const workflow::Input& input) const;

    const RunContext& context_;
    const std::vector<workflow::Input>& inputs_;
    std::vector<evidence::InputRecord> records_;
};

/// The record of a source with this content, but for where it is retained.
evidence::InputRecord record_of_source(const workflow::Input& input, const Content& content);

/// Likewise of another case's output.
evidence::InputRecord record_of_output(const workflow::Input& input, const std::string& producer,
                                       const Content& content);

}  // namespace tenon::parallel
