#include "tenon/host/verify/case_records.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/cache/key.hpp"
#include "tenon/evidence/layout.hpp"
#include "tenon/host/verify/findings.hpp"

namespace tenon::host {
namespace {

namespace node_file = evidence::node_file;

bool is_case_record(std::string_view path) {
    return path == node_file::trace || path == node_file::attempt_list ||
           path == node_file::parameters || path == node_file::authored ||
           path == node_file::input_index || path == node_file::output_index ||
           path == store::reference_name;
}

class CaseCheck {
public:
    explicit CaseCheck(SealedFolder& folder)
        : folder_(folder), records_{.trace = folder.read<evidence::Trace>(node_file::trace)} {}

    CaseRecords check(const std::string& node_id, RetainedSchemas& schemas) {
        check_trace(node_id);

        if (trace().logs || folder_.has_file(node_file::parameters)) {
            check_parameters();
            check_inputs();
        }
        if (trace().logs) {
            check_logs();
        }
        if (trace().outputs) {
            check_outputs();
        }
        schemas.check_case(folder_, trace().schema_snapshot, records_.parameters);

        folder_.refuse_unaccounted();
        return std::move(records_);
    }

private:
    const evidence::Trace& trace() const { return records_.trace; }

    [[noreturn]] void refuse(std::string_view record, std::string_view problem) const {
        refuse_record(folder_.run_path(record), problem);
    }

    /// Adaptors join these names to directories, and so do `replay` and `promote`.
    void require_name_in_step(std::string_view record, const std::string& name) const {
        if (!is_inner_path(name)) {
            refuse(record, fmt::format("names a path outside the step's directory: {}", name));
        }
    }

    void check_trace(const std::string& node_id) const {
        if (trace().node_id != node_id) {
            refuse(node_file::trace, fmt::format("is that of the case '{}'", trace().node_id));
        }
        if (trace().cache && trace().cache->key != cache::key_of(trace().cache->parts)) {
            refuse(node_file::trace, "has a key that its parts do not give");
        }

        const bool has_step = trace().route != registry::workflow_version;
        if (has_step && workflow::is_success(trace().status) && !trace().outputs) {
            refuse(node_file::trace, "reports a success, but no outputs");
        }
        if (trace().outputs && !(trace().logs && trace().cache && trace().plugin)) {
            refuse(node_file::trace, "has outputs, but lacks their logs, key or plugin");
        }
        if (trace().outputs && !std::ranges::all_of(trace().checks, &Check::passed)) {
            refuse(node_file::trace, "has outputs, though a check failed");
        }
    }

    void check_parameters() {
        records_.parameters = folder_.read<json::object>(node_file::parameters);
        if (folder_.require(node_file::authored).sha256 !=
            folder_.require(node_file::parameters).sha256) {
            refuse(node_file::authored, fmt::format("differs from {}", node_file::parameters));
        }

        const json::value* version = records_.parameters.get_object().if_contains("version");
        if (version == nullptr || *version != json::value(trace().route)) {
            refuse(node_file::parameters,
                   fmt::format("is not for the route in {}", node_file::trace));
        }
    }

    void check_inputs() {
        records_.inputs = folder_.read<evidence::InputIndex>(node_file::input_index).inputs;

        for (const evidence::InputRecord& input : records_.inputs) {
            require_name_in_step(node_file::input_index, input.name);

            const bool is_external = input.materialization == evidence::Materialization::external;
            const bool has_origin =
                input.source || (!is_external && input.source_node && input.source_output);
            if (!has_origin || is_external == input.path.has_value()) {
                refuse(node_file::input_index,
                       fmt::format("does not say where the input '{}' is from", input.name));
            }
            if (input.path) {
                folder_.require_content(fmt::format("{}/{}", node_file::inputs, *input.path), input,
                                        node_file::input_index);
            }
        }
    }

    void require_logs_in(const std::string& prefix) {
        const evidence::Logs& logs = *trace().logs;
        folder_.require_digest(prefix + node_file::stdout_log, logs.stdout.sha256,
                               node_file::trace);
        folder_.require_digest(prefix + node_file::stderr_log, logs.stderr.sha256,
                               node_file::trace);
    }

    void check_logs() {
        require_logs_in("");

        records_.attempts = folder_.read<evidence::AttemptList>(node_file::attempt_list).attempts;
        const std::vector<evidence::AttemptRecord>& attempts = records_.attempts;
        for (const evidence::AttemptRecord& attempt : attempts) {
            const std::string prefix = evidence::attempt_path(attempt.attempt) + '/';
            folder_.require(prefix + node_file::stdout_log);
            folder_.require(prefix + node_file::stderr_log);
        }

        if (!attempts.empty()) {
            require_logs_in(evidence::attempt_path(attempts.back().attempt) + '/');
        }
        const bool was_reused = trace().status == evidence::Status::cached;
        if (workflow::is_success(trace().status) && was_reused != attempts.empty()) {
            refuse(node_file::attempt_list,
                   fmt::format("does not fit the status '{}'", name_of(trace().status)));
        }
    }

    void check_outputs() {
        records_.outputs = folder_.read<evidence::NodeOutputIndex>(node_file::output_index).outputs;

        std::map<std::string, Digest> indexed;
        for (const evidence::OutputRecord& output : records_.outputs) {
            folder_.require_content(fmt::format("{}/{}", node_file::outputs, output.path), output,
                                    node_file::output_index);
            require_name_in_step(node_file::output_index, output.declared_path);
            indexed[output.name] = output.sha256;
        }
        if (indexed != *trace().outputs) {
            refuse(node_file::output_index,
                   fmt::format("does not list the outputs in {}", node_file::trace));
        }
    }

    SealedFolder& folder_;
    CaseRecords records_;
};

}  // namespace

const FolderRules& case_folder_rules() {
    static const FolderRules rules{
        .is_left_out = [](std::string_view path) { return path == node_file::work; },
        .is_unsealed = [](std::string_view path) { return path == store::reference_name; },
        .is_record = is_case_record};
    return rules;
}

CaseRecords check_case_records(SealedFolder& folder, const std::string& node_id,
                               RetainedSchemas& schemas) {
    return CaseCheck(folder).check(node_id, schemas);
}

}  // namespace tenon::host
