#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tenon/registry/registry.hpp"
#include "tenon/workflow/node.hpp"
#include "tenon/workflow/source_tree.hpp"

namespace tenon::workflow {

struct LoadRequest {
    Path document;                      ///< As the user gave it, which is how faults name it.
    std::string text;                   ///< Its bytes.
    std::vector<std::string> settings;  ///< Each "name=value" of --set. They win over the file.
    std::optional<Path> inputs_file;

    /// An earlier `Workflow::inputs()`, in place of the two above, to resume a run.
    std::optional<json::object> resolved_inputs;

    /// Names of nodes or ids of cases. Only they and what they depend on run. Empty for all.
    std::vector<std::string> only;

    Excluded excluded;
};

/// A file other than the top document that shaped the graph: a nested document or a table.
struct FileReading {
    std::string path;  ///< From the top document's folder, or absolute if the user wrote it so.
    std::string text;
};

struct GlobReading {
    std::string pattern;  ///< From the top document's folder, for `match_glob`.
    std::vector<std::string> matches;
};

/// The folder that a document's paths start from, resolved.
Path folder_of(const Path& document);

/// A document that has been read, with all that it nests, and whose names and structure hold.
class Workflow {
public:
    /// Throws all the faults of the document, each with its place. With a `caller`, they are joined
    /// by those that `Graph` would find in the rest of it. The registry must outlive it.
    Workflow(const LoadRequest& request, const registry::Registry& registry,
             registry::RouteCaller* caller = nullptr);
    ~Workflow();

    /// The folder of the top document, resolved.
    const Path& directory() const;

    /// The route of a standalone document. Null for a workflow.
    const registry::Route* standalone_route() const;

    /// The document as JSON, which `authored_schema` accepts.
    const json::value& authored() const;

    /// The standalone route's authored schema, or the workflow envelope with the routes used.
    /// Nothing for a standalone legacy route.
    std::optional<json::value> authored_schema() const;

    /// The value of each input. A file is its path from the document's folder.
    const json::object& inputs() const;

    /// The selected nodes, each after those that it depends on.
    const std::vector<Node>& nodes() const;

    /// The routes of the selected nodes, by name.
    std::vector<const registry::Route*> routes() const;

    struct Model;

    const Model& model() const { return *model_; }

private:
    std::unique_ptr<Model> model_;
};

/// The authored schema of a route's standalone documents. Nothing for a legacy route.
std::optional<json::value> standalone_schema(const registry::Route& route);

/// The schema of workflow documents whose nodes use these routes.
json::value workflow_schema(const std::vector<const registry::Route*>& routes);

}  // namespace tenon::workflow
