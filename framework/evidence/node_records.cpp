#include "tenon/evidence/node_records.hpp"

#include <algorithm>

namespace tenon::evidence {

bool stays_inside(std::string_view path, const Content& content) {
    return is_inner_path(path) &&
           std::ranges::all_of(content.members, is_inner_path, &Member::path);
}

std::vector<DeclaredOutput> as_declared(const std::vector<OutputRecord>& outputs) {
    std::vector<DeclaredOutput> declared;
    declared.reserve(outputs.size());
    for (const OutputRecord& output : outputs) {
        declared.push_back({output.name, output.declared_path, output.kind, std::nullopt});
    }
    return declared;
}

std::vector<const OutputRecord*> outermost_outputs(const std::vector<OutputRecord>& outputs) {
    std::vector<const OutputRecord*> sorted;
    sorted.reserve(outputs.size());
    for (const OutputRecord& output : outputs) {
        sorted.push_back(&output);
    }

    // With the slash, all that a directory holds sorts straight after it.
    std::ranges::sort(sorted, {}, [](const OutputRecord* output) { return output->path + '/'; });

    std::vector<const OutputRecord*> outermost;
    for (const OutputRecord* output : sorted) {
        if (outermost.empty() || !is_within(output->path, outermost.back()->path)) {
            outermost.push_back(output);
        }
    }
    return outermost;
}

}  // namespace tenon::evidence
