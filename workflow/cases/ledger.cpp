#include "tenon/workflow/cases/ledger.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {

Value read_outputs(const NodeModel& node, VertexId vertex,
                   const std::vector<DeclaredOutput>& outputs, const Expression& reference) {
    const auto handle_of = [&](const DeclaredOutput& output) {
        return FileHandle{output.path, vertex, output.name}.to_value();
    };

    json::object all;
    if (reference.name) {
        const auto output = std::ranges::find(outputs, *reference.name, &DeclaredOutput::name);
        if (output != outputs.end()) {
            return Value(handle_of(*output));
        }
    }
    for (const DeclaredOutput& output : outputs) {
        all[output.name] = handle_of(output);
    }

    if (reference.name) {
        refuse_member(node, true, *reference.name, names_in(all));
    }
    return Value(std::move(all));
}

Value read_values(const NodeModel& node, const json::object& values, const Expression& reference) {
    if (!reference.name) {
        return Value(values);
    }

    const json::value* value = values.if_contains(*reference.name);
    if (value == nullptr) {
        refuse_member(node, false, *reference.name, names_in(values));
    }
    return Value::view(*value);
}

Value read_offers(const NodeModel& node, const Offers& offers, const Expression& reference) {
    const json::object& offered =
        reference.kind == Expression::Kind::outputs ? offers.outputs : offers.values;

    if (!reference.name) {
        const auto is_unknown = [](const auto& member) {
            return registry::is_unknown(member.value());
        };
        return std::ranges::any_of(offered, is_unknown) ? Value::unknown() : Value(offered);
    }

    const json::value* value = offered.if_contains(*reference.name);
    if (value == nullptr) {
        return Value::left_out(fmt::format("{} left '{}' out", node.name, *reference.name));
    }
    return Value::view_or_unknown(*value);
}

}  // namespace tenon::workflow
