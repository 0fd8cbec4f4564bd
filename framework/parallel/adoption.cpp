#include "tenon/parallel/adoption.hpp"

#include "tenon/evidence/read_record.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::parallel {
namespace {

using evidence::SealedFile;
namespace node_file = evidence::node_file;

/// The interrupted run was not synced, so after power loss any of its files may be torn.
class CaseRemains {
public:
    explicit CaseRemains(const Path& directory) {
        for (const DirectoryEntry& entry : list_below(directory)) {
            if (entry.type != FileType::directory && entry.name != store::reference_name) {
                found_[entry.name] = Content::of_path(directory / entry.name).sha256;
            }
        }
    }

    void expect(const std::string& path, const Digest& sha256) {
        const auto found = found_.find(path);
        whole_ = whole_ && found != found_.end() && found->second == sha256;
        expected_.insert(path);
    }

    void expect_payload(const std::string& path, const Content& content) {
        for (const Member& file : content.files_at(path)) {
            expect(file.path, file.sha256);
        }
    }

    /// For a record that has been read, and a log that no record has a digest of.
    void allow(const std::string& path) {
        whole_ = whole_ && found_.contains(path);
        expected_.insert(path);
    }

    bool is_whole() const { return whole_ && expected_.size() == found_.size(); }

    std::vector<SealedFile> files() const {
        std::vector<SealedFile> files;
        files.reserve(found_.size());
        for (const auto& [path, sha256] : found_) {
            files.push_back({path, sha256});
        }
        return files;
    }

private:
    std::map<std::string, Digest> found_;
    std::set<std::string> expected_;
    bool whole_ = true;
};

void expect_request(CaseRemains& remains, const json::object& parameters,
                    const std::vector<evidence::InputRecord>& inputs) {
    const Digest written = Digest::of(record_text(parameters));
    remains.expect(node_file::parameters, written);
    remains.expect(node_file::authored, written);

    const evidence::InputIndex index{.inputs = inputs};
    remains.expect(node_file::input_index, Digest::of(record_text(index)));
    for (const evidence::InputRecord& input : inputs) {
        if (input.path) {
            remains.expect_payload(std::string(node_file::inputs) + '/' + *input.path, input);
        }
    }
}

void expect_logs(CaseRemains& remains, const Path& directory, const evidence::Logs& logs) {
    remains.expect(node_file::stdout_log, logs.stdout.sha256);
    remains.expect(node_file::stderr_log, logs.stderr.sha256);

    const auto list =
        evidence::read_record_file<evidence::AttemptList>(directory / node_file::attempt_list);
    remains.allow(node_file::attempt_list);
    for (const evidence::AttemptRecord& attempt : list.attempts) {
        for (const char* log : {node_file::stdout_log, node_file::stderr_log}) {
            remains.allow(evidence::attempt_path(attempt.attempt) + '/' + log);
        }
    }
}

bool has_reference(const RunContext& context, const Path& directory, const evidence::Trace& trace) {
    const registry::Route* route = context.surroundings.plugins().registry->find(trace.route);
    const std::optional<std::string>& reference = context.routes.at(route).reference;
    return !reference || read_file(directory / std::string(store::reference_name)) == *reference;
}

/// Keeps the set in the run if it still holds.
bool reads_hold(const RunContext& context, const evidence::Trace& trace) {
    if (!trace.observation || !trace.observation->reads) {
        return true;
    }

    const Digest& digest = *trace.observation->reads;
    const cache::SharedReads reads =
        context.read_sets.load(context.run.directory() / evidence::read_set_path(digest), digest);
    if (!context.read_sets.changes(*reads).empty()) {
        return false;
    }
    context.observed.keep(reads);
    return true;
}

std::optional<AdoptedCase> adopt_or_throw(const RunContext& context, evidence::CaseWriter& writer,
                                          const Digest& key, const json::object& parameters,
                                          const std::vector<evidence::InputRecord>& inputs) {
    const Path& directory = writer.directory();
    auto trace = evidence::read_record_file<evidence::Trace>(directory / node_file::trace);
    if (!workflow::is_success(trace.status) || !trace.cache || trace.cache->key != key ||
        !trace.logs) {
        return std::nullopt;
    }

    auto index =
        evidence::read_record_file<evidence::NodeOutputIndex>(directory / node_file::output_index);

    CaseRemains remains(directory);
    remains.allow(node_file::trace);
    remains.allow(node_file::output_index);
    expect_request(remains, parameters, inputs);
    expect_logs(remains, directory, *trace.logs);

    std::map<std::string, Digest> outputs;
    for (const evidence::OutputRecord& output : index.outputs) {
        remains.expect_payload(std::string(node_file::outputs) + '/' + output.path, output);
        outputs[output.name] = output.sha256;
    }

    if (!remains.is_whole() || outputs != trace.outputs ||
        !has_reference(context, directory, trace) || !reads_hold(context, trace)) {
        return std::nullopt;
    }

    evidence::CaseSummary summary =
        writer.adopt(trace, inputs, std::move(index.outputs), remains.files());
    return AdoptedCase{std::move(trace), std::move(summary)};
}

}  // namespace

std::optional<AdoptedCase> adopt_case(const RunContext& context, evidence::CaseWriter& writer,
                                      const Digest& key, const json::object& parameters,
                                      const std::vector<evidence::InputRecord>& inputs) {
    if (!is_present(writer.directory() / node_file::trace)) {
        return std::nullopt;
    }

    try {
        return adopt_or_throw(context, writer, key, parameters, inputs);
    } catch (const Error&) {
        // What cannot be read is done again.
        return std::nullopt;
    }
}

}  // namespace tenon::parallel
