#include "tenon/report/case_details.hpp"

#include <algorithm>

#include "tenon/report/abridged.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::report {

struct ShownOutcome {
    std::vector<std::string> reasons;
    std::vector<Fault> faults;
};

BOOST_DESCRIBE_STRUCT(ShownOutcome, (), (reasons, faults))

struct ShownFile {
    std::string_view name;
    std::string place;  ///< Where an input came from, or where an output is in outputs/.
    std::uint64_t size = 0;
    std::optional<Digest> sha256;
};

BOOST_DESCRIBE_STRUCT(ShownFile, (), (name, place, size, sha256))

struct ShownFiles {
    std::vector<ShownFile> files;
    std::uint64_t total = 0;
};

BOOST_DESCRIBE_STRUCT(ShownFiles, (), (files, total))

struct ShownPrograms {
    std::optional<evidence::PluginRecord> plugin;
    std::optional<evidence::ApplicationRecord> application;
    std::optional<std::string> origin_run;
};

BOOST_DESCRIBE_STRUCT(ShownPrograms, (), (plugin, application, origin_run))

namespace {

ShownFile shown_file(const evidence::InputRecord& input) {
    const std::string producer =
        input.source_node.value_or("") + ": " + input.source_output.value_or("");
    return {input.name, input.source.value_or(producer), input.size};
}

ShownFile shown_file(const evidence::OutputRecord& output) {
    return {output.name, output.path, output.size, output.sha256};
}

template <class Record>
std::string files_text(const std::vector<Record>& records) {
    ShownFiles shown{.total = records.size()};
    for (std::size_t i = 0; i < std::min(records.size(), most_items_shown); ++i) {
        shown.files.push_back(shown_file(records[i]));
    }
    return message_text(shown);
}

std::string programs_text(const evidence::Trace& trace) {
    return message_text(ShownPrograms{trace.plugin, trace.application,
                                      trace.cache ? trace.cache->origin_run : std::nullopt});
}

/// One attempt that succeeded says nothing that the trace does not.
std::string attempts_text(const CaseEvidence& records) {
    const bool is_telling = records.attempts.size() > 1 || records.has_failed();
    return is_telling ? message_text(records.attempts) : "[]";
}

}  // namespace

std::string outcome_text(const evidence::Trace& trace) {
    return message_text(ShownOutcome{trace.reasons, trace.faults});
}

CaseDetails details_of(const CaseEvidence& records) {
    return {abridged_text(records.parameters),
            abridged_text(records.trace.values),
            message_text(records.trace.checks),
            files_text(records.inputs),
            files_text(records.outputs),
            programs_text(records.trace),
            attempts_text(records)};
}

}  // namespace tenon::report
