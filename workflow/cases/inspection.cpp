#include "tenon/workflow/cases/inspection.hpp"

#include <algorithm>

namespace tenon::workflow {
namespace {

/// The path to record for a file that the "sources" hook found. It is relative if it would move
/// with the project: it lies in the document's folder, or in that of a relative source.
std::string source_path_of(const SourceFiles& sources, const std::vector<Input>& inputs,
                           const Path& location) {
    const std::string& root = sources.root().string();
    if (is_within(location.string(), root)) {
        return sources.joined(".", "./" + location.string().substr(root.size()));
    }

    const bool is_near_relative = std::ranges::any_of(inputs, [&](const Input& input) {
        return input.source.starts_with("..") &&
               is_within(location.lexically_normal().string(),
                         sources.location(input.source).lexically_normal().parent_path().string());
    });
    return is_near_relative ? location.lexically_normal().lexically_relative(root).string()
                            : sources.joined(".", location.string());
}

}  // namespace

std::vector<InputFile> inputs_to_inspect(const Model& model, const NodeModel& node,
                                         const Draft& draft, const LocateOutput& locate) {
    std::vector<InputFile> files;
    if (!node.route->has_hook("sources")) {
        return files;
    }

    for (const Input& input : draft.step.inputs) {
        InputFile& file = files.emplace_back(InputFile{.name = input.name});
        if (input.is_source()) {
            file.location = model.sources.location(input.source);
            file.source = input.source;
        } else if (locate) {
            file.location = locate(input.producer, input.output);
        }
    }
    for (const std::string& name : draft.unknown_files) {
        files.push_back({.name = name});
    }
    return files;
}

void take_inspection(const Model& model, const NodeModel& node,
                     std::shared_ptr<const registry::Inspection> inspection, Step& step) {
    FaultList faults;
    for (const Fault& fault : inspection->faults) {
        faults.add(placed_at_node(node, fault));
    }
    faults.throw_if_any();

    for (const FoundSource& found : inspection->found.sources) {
        std::string source = source_path_of(model.sources, step.inputs, found.location);
        step.inputs.push_back({.name = found.name, .source = std::move(source)});
    }
    step.inspection = std::move(inspection);
}

Fault placed_at_node(const NodeModel& node, Fault fault) {
    if (fault.pointer.empty()) {
        return node.origin.placed_at_key(std::move(fault));
    }

    const std::string_view pointer = fault.pointer;
    const std::string_view first_step = pointer.substr(0, pointer.find('/', 1));
    const bool is_node_key =
        node.with == nullptr ||
        (node.with->origin->at(first_step) == nullptr && node.origin->at(first_step) != nullptr);
    return (is_node_key ? node.origin : node.with->origin).placed(std::move(fault));
}

}  // namespace tenon::workflow
