#include "tenon/workflow/model/fields.hpp"

#include <fmt/format.h>

#include "tenon/workflow/expression/file_handle.hpp"
#include "tenon/workflow/expression/formatting.hpp"
#include "tenon/workflow/model/node_reader.hpp"

namespace tenon::workflow {
namespace {

/// The schema knows nothing of nodes and expressions, which explain two usual slips.
void improve_hint(const NodeModel& node, const json::value& parameters,
                  registry::Violation& violation) {
    const std::string& pointer = violation.pointer;
    const auto is_that_key = [&](const std::string& key) { return pointer == '/' + key; };
    if (violation.code == "UNKNOWN_KEY" && std::ranges::any_of(node_keys(), is_that_key)) {
        const bool is_standalone = node.origin.element == &node.scope->document->root();
        violation.hint = is_standalone ? "it is a key of a node: make this one a node of a workflow"
                                       : "it is a key of the node, and goes beside `with`";
    }

    boost::system::error_code absent;
    const json::value* value = parameters.find_pointer(pointer, absent);
    if (value != nullptr && value->is_null() && node.with->hole_over(pointer) != nullptr) {
        violation.hint = "give a value in place of null, as in x ?? ''";
    }
}

/// A legacy route gets its fields as written, and only `files` names files.
registry::Conformance conform_fields(const NodeModel& node, json::value& parameters) {
    const registry::Schema* schema = node.route->schema();
    if (schema == nullptr) {
        return {.marked = {{"/files", registry::FieldMark::files}}};
    }

    registry::Conformance conformance =
        schema->conform(parameters, node.with->origin.conform_options());
    for (registry::Violation& violation : conformance.violations) {
        improve_hint(node, parameters, violation);
    }
    return conformance;
}

Fault code_fault(const Hole& hole, std::string_view field) {
    return hole.origin.placed_in_text(
        {.code = "INVALID_EXPRESSION",
         .message = fmt::format("`{}` is code, which takes no ${{{{ }}}}", field.substr(1)),
         .hint = "pass the value through `env` or `parameters`, so that it stays text; "
                 "$${{ is a literal ${{"},
        hole.origin.text().find("${{"));
}

void keep_spellings(json::value& authored, const json::value& conformed) {
    if (authored.is_object() && conformed.is_object()) {
        for (json::key_value_pair& member : authored.get_object()) {
            if (const json::value* other = conformed.get_object().if_contains(member.key())) {
                keep_spellings(member.value(), *other);
            }
        }
    } else if (authored.is_array() && conformed.is_array()) {
        for (std::size_t index = 0; index < authored.get_array().size(); ++index) {
            keep_spellings(authored.get_array()[index], conformed.at(index));
        }
    } else if (!authored.is_string() && conformed.is_string()) {
        authored = conformed;
    }
}

/// Once the file fields hold names, any file that is left is in a field that takes none.
void refuse_stray_files(const Template& with, const json::value& parameters, FaultList& faults) {
    for (const Hole& hole : with.holes) {
        boost::system::error_code absent;
        const json::value* value = parameters.find_pointer(hole.pointer, absent);
        if (value != nullptr && holds_file(*value)) {
            faults.noting(hole.origin, refuse_file_as_text);
        }
    }
}

}  // namespace

void check_literal_fields(Model& model, NodeModel& node, json::value* authored, FaultList& faults) {
    json::value conformed = node.with->literal;
    const registry::Conformance conformance = conform_fields(node, conformed);
    for (const registry::Violation& violation : conformance.violations) {
        model.field_faults.add(node.with->origin.placed(violation));
    }
    if (authored != nullptr) {
        keep_spellings(*authored, conformed);
    }

    for (const registry::MarkedField& field : conformance.marked) {
        std::erase_if(node.with->holes, [&](const Hole& hole) {
            const bool is_code =
                field.mark == registry::FieldMark::code && is_within(hole.pointer, field.pointer);
            if (is_code) {
                faults.add(code_fault(hole, field.pointer));
            }
            return is_code;
        });
    }
}

StagedFiles prepare_fields(const NodeModel& node, json::value& parameters,
                           const FindSource& find_source) {
    const Template& with = *node.with;
    const registry::Conformance conformance = conform_fields(node, parameters);

    FaultList faults;
    for (const registry::Violation& violation : conformance.violations) {
        faults.add(with.origin.placed(violation));
    }
    for (const registry::MarkedField& field : conformance.marked) {
        const bool is_code = field.mark == registry::FieldMark::code;
        if (const Hole* hole = is_code ? with.hole_over(field.pointer) : nullptr) {
            faults.add(code_fault(*hole, field.pointer));
        }
    }

    FaultList file_faults;
    StagedFiles files =
        stage_files(parameters, conformance.marked, with.origin, find_source, file_faults);
    refuse_stray_files(with, parameters, file_faults);

    // Where the schema has spoken, the other faults of files would only say the same again.
    for (const Fault& fault : file_faults.faults()) {
        if (conformance.violations.empty() || fault.code == "MISSING_FILE") {
            faults.add(fault);
        }
    }
    faults.throw_if_any();
    return files;
}

}  // namespace tenon::workflow
