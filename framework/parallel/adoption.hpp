#pragma once

#include <optional>

#include "tenon/parallel/run_context.hpp"

namespace tenon::parallel {

/// A case that an interrupted run finished.
struct AdoptedCase {
    evidence::Trace trace;
    evidence::CaseSummary summary;
};

/// Takes over a case's directory if it succeeded with this key and these inputs, its files are
/// whole, and what it read is unchanged. Otherwise it changes nothing.
std::optional<AdoptedCase> adopt_case(const RunContext& context, evidence::CaseWriter& writer,
                                      const Digest& key, const json::object& parameters,
                                      const std::vector<evidence::InputRecord>& inputs);

}  // namespace tenon::parallel
