#include "tenon/parallel/case_inputs.hpp"

#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "tenon/cache/payload.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::parallel {
namespace {

using evidence::InputRecord;
namespace node_file = evidence::node_file;

evidence::Fact source_fact(const InputRecord& record) {
    return {evidence::FactKind::source, *record.source, cache::content_answer(record)};
}

std::string source_file_name(const std::string& source) {
    const std::string name = valid_utf8(Path(source).filename().string());
    return is_inner_path(name) ? name : "directory";
}

std::string output_file_name(const evidence::OutputRecord& output) {
    const std::string extension =
        output.kind == ContentKind::file ? Path(output.declared_path).extension().string() : "";
    return output.name.ends_with(extension) ? output.name : output.name + extension;
}

/// Makes the folders below a case's inputs/ as they are needed.
class Placements {
public:
    explicit Placements(const Path& case_directory) : top_(case_directory / node_file::inputs) {}

    /// Where to put an input. Nothing if it is not retained, or is there under another name.
    std::optional<Path> next(const InputRecord& record) {
        if (!record.path || !made_.insert(*record.path).second) {
            return std::nullopt;
        }

        Path place = top_ / *record.path;
        const std::string_view path = *record.path;
        if (made_.insert(path.substr(0, path.find('/'))).second) {
            make_directory(place.parent_path());
        }
        return place;
    }

private:
    Path top_;
    std::unordered_set<std::string_view> made_;
};

}  // namespace

/// Gives each distinct payload a path of its own below inputs/.
class CaseInputs::Names {
public:
    /// `payload` tells apart those that want the same name.
    std::string claim(std::string_view folder, const std::string& name,
                      const std::string& payload) {
        const std::string wanted = fmt::format("{}/{}", folder, name);
        std::string& path = given_[wanted + '\0' + payload];
        if (!path.empty()) {
            return path;
        }

        path = wanted;
        while (!taken_.insert(path).second) {
            path = fmt::format("{}/{}~{}{}", folder, Path(name).stem().string(), ++clashes_ + 1,
                               Path(name).extension().string());
        }
        return path;
    }

private:
    std::unordered_map<std::string, std::string> given_;
    std::unordered_set<std::string> taken_;
    std::size_t clashes_ = 0;
};

InputRecord record_of_source(const workflow::Input& input, const Content& content) {
    InputRecord record;
    static_cast<Content&>(record) = content;
    record.name = input.name;
    record.source = input.source;
    if (!input.retain) {
        record.materialization = evidence::Materialization::external;
    }
    return record;
}

InputRecord record_of_output(const workflow::Input& input, const std::string& producer,
                             const Content& content) {
    InputRecord record;
    static_cast<Content&>(record) = content;
    record.name = input.name;
    record.source_node = producer;
    record.source_output = input.output;
    return record;
}

CaseInputs::CaseInputs(const RunContext& context, const std::vector<workflow::Input>& inputs)
    : context_(context), inputs_(inputs) {
    Names names;
    records_.reserve(inputs.size());
    for (const workflow::Input& input : inputs) {
        records_.push_back(input.is_source() ? source_record(input, names)
                                             : output_record(input, names));
    }
}

InputRecord CaseInputs::source_record(const workflow::Input& input, Names& names) const {
    InputRecord record =
        record_of_source(input, input.retain ? context_.sources.retain(input.source)
                                             : context_.surroundings.source_content(input.source));
    context_.facts.note(source_fact(record));

    if (input.retain) {
        record.path = names.claim(node_file::sources, source_file_name(input.source), input.source);
    }
    return record;
}

InputRecord CaseInputs::output_record(const workflow::Input& input, Names& names) const {
    const evidence::CaseSummary& producer = context_.book.summary(input.producer);
    const evidence::OutputRecord* output = producer.find_output(input.output);
    if (output == nullptr) {
        throw Error("OUTPUT_MISSING",
                    fmt::format("{} has no output '{}'", producer.node_id, input.output));
    }

    InputRecord record = record_of_output(input, producer.node_id, *output);
    record.source_fingerprint = producer.key;
    record.path = names.claim(producer.node_id, output_file_name(*output), output->name);
    return record;
}

Path CaseInputs::produced_at(const workflow::Input& input) const {
    const evidence::CaseSummary& producer = context_.book.summary(input.producer);
    return context_.book.location(producer, *producer.find_output(input.output));
}

void CaseInputs::place_sources(const Path& case_directory) const {
    Placements placements(case_directory);
    for (const InputRecord& record : records_) {
        const std::optional<Path> place = record.source ? placements.next(record) : std::nullopt;
        if (place) {
            context_.sources.place(record, *place);
        }
    }
}

void CaseInputs::place_outputs(const Path& case_directory) const {
    Placements placements(case_directory);
    for (std::size_t i = 0; i < records_.size(); ++i) {
        const InputRecord& record = records_[i];
        const std::optional<Path> place = record.source ? std::nullopt : placements.next(record);
        if (place) {
            cache::link_retained(context_.surroundings.memo(), produced_at(inputs_[i]), *place,
                                 record);
        }
    }
}

std::vector<runtime::JobInput> CaseInputs::for_job(const Path& case_directory) const {
    std::vector<runtime::JobInput> inputs;
    inputs.reserve(records_.size());

    for (std::size_t i = 0; i < records_.size(); ++i) {
        const InputRecord& record = records_[i];
        if (!record.path) {
            const Path original = context_.surroundings.locate(*record.source);
            inputs.push_back({{record.name, original, record.source}, true});
            continue;
        }

        // Anything that wrote to the run's copy would otherwise get into the cache under this key.
        const Path retained = record.source ? case_directory / node_file::inputs / *record.path
                                            : produced_at(inputs_[i]);
        if (!context_.surroundings.memo().holds(retained, record)) {
            throw Error(Fault{.code = "INPUT_DAMAGED",
                              .message = fmt::format("the run's copy of {} was changed during the "
                                                     "run",
                                                     record.name),
                              .hint = "run the document again",
                              .path = *record.path});
        }
        inputs.push_back({{record.name, retained, record.source}, false});
    }
    return inputs;
}

std::vector<Fault> CaseInputs::changes_in_place() const {
    std::vector<Fault> faults;
    for (const InputRecord& record : records_) {
        if (!record.path && !context_.surroundings.holds(source_fact(record))) {
            faults.push_back(
                {.code = "SOURCE_CHANGED",
                 .message = fmt::format("{} changed while the step was using it", *record.source),
                 .hint = "a source with `retain: false` is used in place, and must stay as it is"});
        }
    }
    return faults;
}

}  // namespace tenon::parallel
