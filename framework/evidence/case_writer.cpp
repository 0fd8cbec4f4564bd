#include "tenon/evidence/case_writer.hpp"

#include <algorithm>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/store/reference.hpp"

namespace tenon::evidence {

const OutputRecord* CaseSummary::find_output(std::string_view name) const {
    const auto found = std::ranges::find(outputs, name, &OutputRecord::name);
    return found != outputs.end() ? &*found : nullptr;
}

CaseWriter::CaseWriter(const Path& run, const std::string& node_id, SharedFiles& shared)
    : directory_(run / node_path(node_id)), shared_(shared) {}

void CaseWriter::begin_inputs() {
    make_directory(directory_);
    made_ = true;
    make_directory(directory_ / node_file::inputs);
}

void CaseWriter::record_request(const json::object& parameters, std::vector<InputRecord> inputs) {
    const Digest digest =
        shared_.write(directory_ / node_file::parameters, record_text(parameters));
    summary_.files.push_back({node_file::parameters, digest});
    link_or_copy(node_file::parameters, node_file::authored, digest);

    InputIndex index{.inputs = std::move(inputs)};
    write(node_file::input_index, record_text(index));
    for (const InputRecord& input : index.inputs) {
        if (input.path) {
            note_payload(std::string(node_file::inputs) + '/' + *input.path, input);
        }
    }
    note_origins(std::move(index.inputs));
}

Logs CaseWriter::record_attempt_logs(int attempt, const std::optional<Logs>& logs) {
    const std::string folder = attempt_path(attempt);
    const auto read_as_left = [&](const char* name) {
        const Path log = directory_ / folder / name;
        if (!status_of(log).exists()) {
            make_directories(log.parent_path());
            shared_.write(log, "");
        }
        const Content content = Content::of_path(log);
        return FileRecord{content.size, content.sha256};
    };

    const Logs recorded =
        logs ? *logs
             : Logs{read_as_left(node_file::stdout_log), read_as_left(node_file::stderr_log)};
    summary_.files.push_back({folder + '/' + node_file::stdout_log, recorded.stdout.sha256});
    summary_.files.push_back({folder + '/' + node_file::stderr_log, recorded.stderr.sha256});
    return recorded;
}

void CaseWriter::record_attempts(const AttemptList& attempts, const Logs& last_logs) {
    const std::string last = attempt_path(attempts.attempts.back().attempt) + '/';
    link_or_copy(last + node_file::stdout_log, node_file::stdout_log, last_logs.stdout.sha256);
    link_or_copy(last + node_file::stderr_log, node_file::stderr_log, last_logs.stderr.sha256);
    write(node_file::attempt_list, record_text(attempts));
}

void CaseWriter::record_restored_logs(const Logs& logs) {
    summary_.files.push_back({node_file::stdout_log, logs.stdout.sha256});
    summary_.files.push_back({node_file::stderr_log, logs.stderr.sha256});
    summary_.files.push_back(
        {node_file::attempt_list,
         shared_.write(directory_ / node_file::attempt_list, record_text(AttemptList()))});
}

void CaseWriter::record_outputs(std::vector<OutputRecord> outputs,
                                const std::optional<Digest>& placed_index) {
    NodeOutputIndex index{.outputs = std::move(outputs)};
    if (placed_index) {
        summary_.files.push_back({node_file::output_index, *placed_index});
    } else {
        write(node_file::output_index, record_text(index));
    }

    for (const OutputRecord& output : index.outputs) {
        note_payload(std::string(node_file::outputs) + '/' + output.path, output);
    }
    summary_.outputs = std::move(index.outputs);
}

void CaseWriter::write_reference(std::string_view text) {
    shared_.write(directory_ / std::string(store::reference_name), text);
}

void CaseWriter::discard() {
    remove_tree(directory_);
    made_ = false;
    summary_ = {};
}

void CaseWriter::discard_all_but_sources() {
    const auto keep_only = [](const Path& folder, std::string_view kept) {
        for (const DirectoryEntry& entry : list_directory(folder)) {
            if (entry.name != kept) {
                remove_tree(folder / entry.name);
            }
        }
    };

    keep_only(directory_, node_file::inputs);
    keep_only(directory_ / node_file::inputs, node_file::sources);
    made_ = true;
    summary_ = {};
}

CaseSummary CaseWriter::finish(const Trace& trace) {
    if (!made_) {
        make_directory(directory_);
    }
    write(node_file::trace, record_text(trace, 3));
    return summarise(trace);
}

CaseSummary CaseWriter::adopt(const Trace& trace, std::vector<InputRecord> inputs,
                              std::vector<OutputRecord> outputs, std::vector<SealedFile> files) {
    note_origins(std::move(inputs));
    summary_.outputs = std::move(outputs);
    summary_.files = std::move(files);
    return summarise(trace);
}

void CaseWriter::write(const std::string& name, std::string_view text) {
    write_new_file(directory_ / name, text, Access::read_only);
    summary_.files.push_back({name, Digest::of(text)});
}

void CaseWriter::link_or_copy(const std::string& from, const std::string& to,
                              const Digest& sha256) {
    if (!try_link(directory_ / from, directory_ / to)) {
        File original = File::open(directory_ / from);
        copy_file(original, directory_ / to, Access::read_only);
    }
    summary_.files.push_back({to, sha256});
}

void CaseWriter::note_payload(const std::string& path, const Content& content) {
    for (Member& file : content.files_at(path)) {
        summary_.files.push_back({std::move(file.path), file.sha256});
    }
}

void CaseWriter::note_origins(std::vector<InputRecord> inputs) {
    summary_.inputs.reserve(inputs.size());
    for (InputRecord& input : inputs) {
        if (input.materialization == Materialization::external) {
            summary_.has_external_source = true;
        }
        summary_.inputs.push_back(
            {.from = std::move(input.source ? *input.source : *input.source_node),
             .output = std::move(input.source_output),
             .sha256 = input.sha256});
    }
}

CaseSummary CaseWriter::summarise(const Trace& trace) {
    summary_.node = trace.node;
    summary_.node_id = trace.node_id;
    summary_.axes = trace.case_;
    summary_.status = trace.status;
    summary_.started = trace.started;
    summary_.seconds = trace.seconds;
    summary_.checks = trace.checks;
    if (trace.cache) {
        summary_.key = trace.cache->key;
    }

    // Outputs may overlap, and one payload may be given under two names.
    std::vector<SealedFile>& files = summary_.files;
    std::ranges::sort(files, {}, &SealedFile::path);
    files.erase(std::ranges::unique(files, {}, &SealedFile::path).begin(), files.end());
    files.shrink_to_fit();
    return std::move(summary_);
}

}  // namespace tenon::evidence
