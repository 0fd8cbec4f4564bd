#include "tenon/workflow/model/input_values.hpp"

#include <ranges>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

FindSource sources_from(const Model& model, const std::string& directory) {
    return [&model, directory](std::string_view, std::string_view path) -> const Source& {
        return model.sources.require(directory, path);
    };
}

/// False if the input has no default.
bool assign_default(Model& model, const Scope& scope, InputModel& input, FaultList& faults) {
    const std::optional<Origin>& origin = input.declaration->default_value();
    if (!origin) {
        return false;
    }

    const Template written = make_template(&scope, *origin, faults);
    for (const Hole& hole : written.holes) {
        faults.add(hole.origin, "INVALID_EXPRESSION", "the default of an input takes no ${{ }}",
                   "write the expression where the input is used; $${{ is a literal ${{");
    }
    if (written.holes.empty()) {
        faults.noting([&] {
            input.value = input.declaration->admit(written.literal, *origin,
                                                   sources_from(model, scope.directory));
        });
    }
    return true;
}

/// The values that come from outside the top document. The first for each input wins.
class TopInputs {
public:
    TopInputs(Model& model, FaultList& faults)
        : model_(model), scope_(model.scopes.front()), faults_(faults) {}

    void take_setting(std::string_view setting) {
        try {
            read_setting(setting);
        } catch (const Error& error) {
            for (Fault fault : error.faults()) {
                fault.message =
                    fmt::format("--set {}: {}", valid_utf8(shortened(setting, 60)), fault.message);
                faults_.add(std::move(fault));
            }
        }
    }

    void take_file(const Path& path) {
        if (!status_of(path).exists()) {
            throw Error("MISSING_FILE", fmt::format("there is no file '{}'", path.string()),
                        "--inputs takes a YAML or JSON file that maps names to values");
        }

        const Document document(path.string(), read_file(path, document_size_limit));
        const Origin root{&document, &document.root()};
        if (!faults_.require_map(root, "a file of inputs", "write one `name: value` to a line")) {
            return;
        }
        faults_.require_known_keys(root, "the document's `inputs`", names_in(scope_.inputs));
        for (const Origin& member : root.children()) {
            if (scope_.inputs.contains(member->key)) {
                faults_.noting(member, [&] {
                    assign(member->key, member->to_json(), member, folder(path.parent_path()));
                });
            }
        }
    }

    void take_resolved(const json::object& inputs) {
        const Element unwritten;
        for (const json::key_value_pair& member : inputs) {
            json::value value = member.value();
            normalise_numbers(value);
            faults_.noting([&] { assign(member.key(), value, {nullptr, &unwritten}, "."); });
        }
    }

    void take_defaults() {
        for (const Origin& declared : Origin{scope_.document, &declarations()}.children()) {
            InputModel& input = model_.inputs[scope_.inputs.at(declared->key)];
            const bool settled = !input.declaration || given_.contains(declared->key) ||
                                 assign_default(model_, scope_, input, faults_);
            if (!settled) {
                faults_.add(
                    declared, "MISSING_KEY", fmt::format("input '{}' has no value", declared->key),
                    fmt::format("give one with --set {}=VALUE, or add a `default`", declared->key));
            }
            model_.plain_inputs[declared->key] = with_files_named(input.value, &FileHandle::path);
        }
    }

private:
    const Element& declarations() const {
        static const Element none;
        return scope_.inputs.empty() ? none : *scope_.document->root().find("inputs");
    }

    /// A folder that the user named on the command line, from the top document's.
    std::string folder(const Path& path) const {
        const Path resolved = resolved_path(path.empty() ? "." : path);
        return resolved.lexically_relative(model_.sources.root()).string();
    }

    void read_setting(std::string_view setting) {
        const std::size_t sign = setting.find('=');
        if (sign == std::string_view::npos ||
            find_invalid_utf8(setting) != std::string_view::npos) {
            throw Error("INVALID_VALUE", "expected name=value, in UTF-8",
                        "write it as in --set load=300");
        }

        const std::string_view name = setting.substr(0, sign);
        const std::string_view text = setting.substr(sign + 1);
        const std::optional<Declaration>& declaration = declaration_to_set(name);

        Element written{.scalar = json::string(text)};
        if (declaration && !declaration->takes_only("string")) {
            written = parse_setting(text);
        }

        try {
            assign(name, written.to_json(), {nullptr, &written}, folder("."));
        } catch (Error& error) {
            if (declaration && declaration->takes_only("array") && !written.is_list()) {
                error.faults().front().hint = fmt::format("write --set '{}=[{}]'", name, text);
            }
            throw;
        }
    }

    const std::optional<Declaration>& declaration_to_set(std::string_view name) const {
        if (!scope_.inputs.contains(name) && scope_.axes.contains(name)) {
            throw Error("UNKNOWN_NAME", fmt::format("'{}' is an axis, not an input", name),
                        "put its list under `inputs`, and write the axis as ${{ inputs.<name> }}");
        }
        return model_.inputs[look_up(scope_.inputs, "input", name)].declaration;
    }

    void assign(std::string_view name, json::value value, Origin origin,
                const std::string& directory) {
        InputModel& input = model_.inputs[look_up(scope_.inputs, "input", name)];
        if (given_.emplace(name).second && input.declaration) {
            input.value =
                input.declaration->admit(std::move(value), origin, sources_from(model_, directory));
        }
    }

    Model& model_;
    const Scope& scope_;
    FaultList& faults_;
    std::set<std::string> given_;
};

void bind_input(Model& model, const Scope& outer, InputModel& input, Origin given,
                FaultList& faults) {
    Template& written = model.templates.emplace_back(make_template(&outer, given, faults));
    if (!written.holes.empty()) {
        input.binding = &written;
    }
    faults.noting([&] {
        input.value =
            input.declaration->admit(written.literal, given, sources_from(model, outer.directory));
    });
}

}  // namespace

void assign_top_inputs(Model& model, const LoadRequest& request, FaultList& faults) {
    TopInputs inputs(model, faults);
    if (request.resolved_inputs) {
        inputs.take_resolved(*request.resolved_inputs);
    }
    for (const std::string& setting : request.settings | std::views::reverse) {
        inputs.take_setting(setting);
    }
    if (request.inputs_file) {
        faults.noting([&] { inputs.take_file(*request.inputs_file); });
    }
    inputs.take_defaults();
}

void assign_nested_inputs(Model& model, const NodeModel& holder, FaultList& faults) {
    const std::optional<Origin> with = holder.origin.member("with");
    const bool has_with = with && (*with)->is_map();
    if (has_with) {
        faults.require_known_keys(*with, "the nested workflow's `inputs`",
                                  names_in(holder.inner->inputs));
    }

    for (const auto& [name, id] : holder.inner->inputs) {
        InputModel& input = model.inputs[id];
        if (!input.declaration) {
            continue;
        }

        if (const Element* given = has_with ? (*with)->find(name) : nullptr) {
            bind_input(model, *holder.scope, input, {holder.scope->document, given}, faults);
        } else if (!assign_default(model, *holder.inner, input, faults)) {
            faults.add(with.value_or(holder.origin), "MISSING_KEY",
                       fmt::format("the workflow of '{}' needs the input '{}'", holder.name, name),
                       fmt::format("add `{}` under `with`", name));
        }
    }
}

}  // namespace tenon::workflow
