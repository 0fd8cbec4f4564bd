#include "tenon/host/verify/case_lists.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/evidence/run_schema.hpp"
#include "tenon/host/case_finder.hpp"
#include "tenon/host/verify/findings.hpp"

namespace tenon::host {

BOOST_DESCRIBE_STRUCT(ListedCase, (), (node_id, inputs, outputs, checks))

struct LineageList {
    std::string version{evidence::lineage_version};
    std::vector<ListedCase> cases;
};

BOOST_DESCRIBE_STRUCT(LineageList, (), (version, cases))

struct CheckList {
    std::string version{evidence::verification_version};
    std::vector<ListedCase> cases;
};

BOOST_DESCRIBE_STRUCT(CheckList, (), (version, cases))

namespace {

[[noreturn]] void refuse_listing(const char* list, std::string_view node_id) {
    refuse_record(list, fmt::format("does not agree with the records of the case '{}'", node_id));
}

std::optional<Digest> traced_key(const evidence::Trace& trace) {
    return trace.cache ? std::optional(trace.cache->key) : std::nullopt;
}

bool is_same_origin(const evidence::Origin& origin, const evidence::InputRecord& input) {
    return origin.from == (input.source ? *input.source : *input.source_node) &&
           origin.output == input.source_output && origin.sha256 == input.sha256;
}

bool is_same_output(const evidence::IndexedOutput& a, const evidence::IndexedOutput& b) {
    const auto fields = [](const evidence::IndexedOutput& output) {
        return std::tie(static_cast<const Content&>(output), output.node, output.node_id,
                        output.case_, output.name, output.path, output.media_type,
                        output.producer_fingerprint, output.promotable);
    };
    return fields(a) == fields(b);
}

/// Throws unless the list has these cases in this order, and `agrees` with each.
template <class Agrees>
void check_listed_cases(const char* path, const std::vector<ListedCase>& listed,
                        const std::vector<const CaseRecords*>& ordered, const Agrees& agrees) {
    if (listed.size() != ordered.size()) {
        refuse_record(path, fmt::format("lists {} cases, not {}", listed.size(), ordered.size()));
    }
    for (std::size_t i = 0; i < listed.size(); ++i) {
        if (listed[i].node_id != ordered[i]->trace.node_id || !agrees(listed[i], *ordered[i])) {
            refuse_listing(path, ordered[i]->trace.node_id);
        }
    }
}

void check_counts(const evidence::Manifest& manifest, const std::vector<CaseRecords>& cases) {
    evidence::Counts counts;
    for (const CaseRecords& records : cases) {
        if (is_counted(records.trace)) {
            counts.add(records.trace.status);
        }
    }
    if (counts != manifest.counts) {
        refuse_record(evidence::run_file::finalized_manifest,
                      fmt::format("has the counts {}, but the traces give {}",
                                  message_text(manifest.counts), message_text(counts)));
    }
}

}  // namespace

CaseLists::CaseLists(SealedFolder& top)
    : top_(top),
      plan_(top.read<evidence::RunPlan>(evidence::run_file::plan)),
      index_(top.read<evidence::OutputIndex>(evidence::run_file::output_index)),
      lineage_(top.read<LineageList>(evidence::run_file::lineage).cases),
      checks_(top.read<CheckList>(evidence::run_file::verification).cases) {}

void CaseLists::check(std::vector<CaseRecords> cases, VerifiedRun& run) {
    const evidence::Manifest& manifest = run.manifest;
    for (const CaseRecords& records : cases) {
        by_id_[records.trace.node_id] = &records;
    }

    const std::vector<const CaseRecords*> ordered = check_plan();
    check_counts(manifest, cases);
    check_lineage(ordered);
    check_listed_checks(ordered);
    check_output_index(ordered, manifest.run_summary);

    for (const CaseRecords* records : ordered) {
        check_producers(*records);

        const std::optional<evidence::ObservationRecord>& observed = records->trace.observation;
        if (observed && observed->reads) {
            top_.require_digest(evidence::read_set_path(*observed->reads), *observed->reads,
                                "a trace");
        }
    }

    run.outputs = std::move(index_.outputs);
    run.cases.reserve(cases.size());
    for (const CaseRecords* records : ordered) {
        run.cases.push_back(std::move(cases[static_cast<std::size_t>(records - cases.data())]));
    }
}

/// Returns the cases in case order.
std::vector<const CaseRecords*> CaseLists::check_plan() const {
    std::unordered_map<std::string_view, const CaseRecords*> unlisted = by_id_;
    std::vector<const CaseRecords*> ordered;

    for (const evidence::PlannedCase& planned : plan_.cases) {
        const auto found = unlisted.extract(planned.node_id);
        if (found.empty()) {
            refuse_record(
                evidence::node_path(planned.node_id),
                fmt::format("is missing, or {} lists it twice", evidence::run_file::plan));
        }

        const evidence::Trace& trace = found.mapped()->trace;
        if (planned.node != trace.node || planned.status != trace.status ||
            planned.key != traced_key(trace)) {
            refuse_listing(evidence::run_file::plan, planned.node_id);
        }
        ordered.push_back(found.mapped());
    }

    if (!unlisted.empty()) {
        refuse_record(evidence::node_path(unlisted.begin()->first),
                      fmt::format("is not in {}", evidence::run_file::plan));
    }
    return ordered;
}

void CaseLists::check_lineage(const std::vector<const CaseRecords*>& ordered) const {
    const auto agrees = [](const ListedCase& listed, const CaseRecords& records) {
        const auto& outputs = records.trace.outputs;
        return std::ranges::equal(listed.inputs, records.inputs, is_same_origin) &&
               (outputs ? listed.outputs == *outputs : listed.outputs.empty());
    };
    check_listed_cases(evidence::run_file::lineage, lineage_, ordered, agrees);
}

void CaseLists::check_listed_checks(const std::vector<const CaseRecords*>& ordered) const {
    const auto agrees = [](const ListedCase& listed, const CaseRecords& records) {
        return listed.checks == records.trace.checks;
    };
    check_listed_cases(evidence::run_file::verification, checks_, ordered, agrees);
}

void CaseLists::check_output_index(const std::vector<const CaseRecords*>& ordered,
                                   const evidence::RunSummary& summary) const {
    auto listed = index_.outputs.begin();
    std::uint64_t bytes = 0;

    for (const CaseRecords* records : ordered) {
        const evidence::Trace& trace = records->trace;
        for (const evidence::OutputRecord& output : records->outputs) {
            const evidence::IndexedOutput expected = evidence::indexed_output(
                trace.node, trace.node_id, trace.case_, output, trace.cache->key, trace.status);
            if (listed == index_.outputs.end() || !is_same_output(*listed, expected)) {
                refuse_listing(evidence::run_file::output_index, trace.node_id);
            }
            ++listed;
            bytes += output.size;
        }
    }

    if (listed != index_.outputs.end()) {
        refuse_listing(evidence::run_file::output_index, listed->node_id);
    }
    if (summary.outputs != index_.outputs.size() || summary.output_bytes != bytes) {
        refuse_record(evidence::run_file::finalized_manifest,
                      fmt::format("does not sum up {}", evidence::run_file::output_index));
    }
}

void CaseLists::check_producers(const CaseRecords& consumer) const {
    const auto is_as_produced = [this](const evidence::InputRecord& input) {
        const auto found = by_id_.find(*input.source_node);
        if (found == by_id_.end() || !workflow::is_success(found->second->trace.status)) {
            return false;
        }

        const CaseRecords& producer = *found->second;
        const auto output = std::ranges::find(producer.outputs, *input.source_output,
                                              &evidence::OutputRecord::name);
        return output != producer.outputs.end() && output->sha256 == input.sha256 &&
               input.source_fingerprint == traced_key(producer.trace);
    };

    for (const evidence::InputRecord& input : consumer.inputs) {
        if (!input.source && !is_as_produced(input)) {
            refuse_record(evidence::node_path(consumer.trace.node_id) + '/' +
                              evidence::node_file::input_index,
                          fmt::format("has an input '{}' that is not the output '{}' of '{}'",
                                      input.name, *input.source_output, *input.source_node));
        }
    }
}

void keep_only_listed_parts(CaseRecords& records) {
    records.parameters = nullptr;
    records.attempts = {};
    records.trace.values = json::object();
    records.trace.reasons.clear();
    records.trace.policy.reset();
    if (records.trace.cache) {
        records.trace.cache = evidence::CacheRecord{.key = records.trace.cache->key};
    }
}

}  // namespace tenon::host
