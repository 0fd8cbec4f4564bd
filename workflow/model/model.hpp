#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tenon/workflow/model/declaration.hpp"
#include "tenon/workflow/model/source_files.hpp"
#include "tenon/workflow/model/template.hpp"
#include "tenon/workflow/workflow.hpp"

// A workflow with all that it nests, flattened. Only this layer looks inside.

namespace tenon::workflow {

using Names = std::map<std::string, std::uint32_t, std::less<>>;
using Templates = std::map<std::string, Template*, std::less<>>;

/// One use of one document: the names that its expressions see.
struct Scope {
    const Document* document = nullptr;
    std::string directory;  ///< From the top document's folder.
    std::string prefix;     ///< "outer." in the workflow that the node `outer` holds.

    Names inputs;
    Names axes;
    Names nodes;

    /// The axes that are declared here or below, which are those that a gather here gathers over.
    AxisId first_axis = 0;
    AxisId end_axis = 0;

    Templates outputs;  ///< What it offers.
    Templates values;
};

struct InputModel {
    std::string name;
    std::optional<Declaration> declaration;
    json::value value = registry::unknown_value();  ///< It stays unknown after a fault.
    Template* binding = nullptr;  ///< The expressions that the outer node gives in its place.
};

struct AxisModel {
    std::string name;
    Template* form = nullptr;

    std::size_t rank = 0;  ///< As declared, except that it comes after those it depends on.
    bool selected = false;

    /// The axes for each combination of which it has its own list of values.
    const AxisSet& parents() const { return form->usage->axes; }
};

/// What the node that holds a workflow passes on to the nodes inside.
struct Heritage {
    std::vector<Template*> conditions;
    std::vector<Dependency> needs;
    std::vector<Dependency> each;
    Templates policy_keys;
    double allowed_failures = 0;
};

struct NodeModel : Heritage {
    std::string name;
    const Scope* scope = nullptr;
    Origin origin;

    const registry::Route* route = nullptr;
    Template* with = nullptr;      ///< With a route.
    const Scope* inner = nullptr;  ///< With a workflow.

    std::vector<Template*> requirements;
    Policy fixed_policy;         ///< From the keys that hold no expression.
    bool own_allowance = false;  ///< Its failures are allowed by itself, not by its holder.

    /// One of its keys has a fault, so what its cases would show cannot be trusted.
    bool is_faulty = false;

    // Once the workflow is analysed.
    Usage usage;  ///< Its waits include the two lists below.
    std::vector<Wait> needed;
    std::vector<Wait> held;  ///< The nodes of `inner`.

    const Node* listed = nullptr;  ///< Null unless it is selected.
    bool wanted_whole = false;     ///< False if it is selected only for the sake of certain cases.

    const AxisSet& axes() const { return usage.axes; }
};

struct Workflow::Model {
    explicit Model(Path directory) : sources(std::move(directory)) {}

    SourceFiles sources;
    Excluded excluded;

    std::map<std::string, Document> documents;  ///< The nested ones, by source path.
    std::optional<Document> top_document;
    std::deque<Scope> scopes;  ///< The top one first.
    std::deque<Template> templates;

    std::deque<InputModel> inputs;
    std::deque<AxisModel> axes;
    std::deque<NodeModel> nodes;

    /// Each after those that it depends on.
    std::vector<Definition> order;

    /// Of the fields of routes, found without any case. They wait to be reported with the faults
    /// that only the cases show.
    FaultList field_faults;

    /// The cases that --only names, by node.
    std::map<NodeId, std::vector<std::string>> wanted_cases;

    const registry::Route* standalone_route = nullptr;
    json::value authored;
    json::object plain_inputs;
    std::vector<Node> listed_nodes;

    /// The templates that a node evaluates.
    std::vector<Template*> templates_of(const NodeModel& node) const;
    std::vector<Template*> templates_of(Definition definition) const;

    std::vector<Dependency> dependencies_of(Definition definition) const;

    /// What the top document's `outputs` and `values` vary over.
    AxisSet offered_axes() const;

    /// A source as faults name it: from where the user named the top document.
    std::string shown_path(const std::string& source) const;

    /// The axes by rank.
    std::vector<AxisId> in_case_order(const AxisSet& set) const;
};

using Model = Workflow::Model;

/// The keys of a map of names, for a hint.
template <class Map>
std::vector<std::string> names_in(const Map& map) {
    std::vector<std::string> names;
    names.reserve(map.size());
    for (const auto& [name, value] : map) {
        names.emplace_back(std::string_view(name));
    }
    return names;
}

/// Throws a fault with no place, whose hint is the near miss or the choices.
[[noreturn]] void refuse_name(std::string code, std::string message, std::string_view name,
                              const std::vector<std::string>& names);

/// The same for an output (UNKNOWN_OUTPUT) or a value (UNKNOWN_NAME) that a node lacks.
[[noreturn]] void refuse_member(const NodeModel& node, bool is_output, std::string_view name,
                                const std::vector<std::string>& names);

/// The id of a name. Throws UNKNOWN_NAME with no place.
std::uint32_t look_up(const Names& names, std::string_view noun, std::string_view name);

}  // namespace tenon::workflow
