#include "tenon/report/crate/workflow.hpp"

#include <algorithm>

#include "tenon/registry/route.hpp"

namespace tenon::report {
namespace {

Entity& add_language(Entities& crate) {
    return crate.add("#language", "ComputerLanguage")
        .set_text("name", "Tenon")
        .set_text("version", registry::workflow_version);
}

Entity& add_document(Entities& crate, const Path& run, const evidence::DocumentRecord& document) {
    return crate.add_content(document.path, Content::of_path(run / document.path))
        .set_text("alternateName", document.source);
}

Entity& add_application(Entities& crate, const evidence::ApplicationRecord& record) {
    Entity& application = crate.add(local_id("application", record.name), "SoftwareApplication");
    application.set_text("name", record.name).set_text("sha256", record.sha256.hex());
    if (record.version) {
        application.set_text("softwareVersion", *record.version);
    }
    return application;
}

/// Each node has a tool of its own, because its outputs follow from its parameters.
Entity& add_tool(Entities& crate, const evidence::GraphNode& node,
                 const evidence::Manifest& manifest) {
    Entity& tool = crate.add(local_id("tool", node.name), "SoftwareApplication");
    tool.set_text("name", node.route);

    const auto adaptor =
        std::ranges::find(manifest.adapters, node.route, &evidence::AdaptorRecord::route);
    if (adaptor == manifest.adapters.end()) {
        return tool;
    }

    tool.set_text("softwareVersion", adaptor->plugin.version)
        .set_text("sha256", adaptor->plugin.sha256.hex());
    if (adaptor->application) {
        const Entity& application = add_application(crate, *adaptor->application);
        tool.include("softwareRequirements", application).point("mainEntity", application);
    }
    return tool;
}

Entity& add_nested_workflow(Entities& crate, const evidence::GraphNode& node) {
    const json::array types = {"SoftwareSourceCode", "ComputationalWorkflow", "HowTo"};
    return crate.add(local_id("workflow", node.name), types)
        .set_text("name", node.name)
        .point("programmingLanguage", add_language(crate));
}

/// A node of a nested workflow is named after the node that holds it, and a dot.
Entity& workflow_holding(const CrateWorkflow& workflow, const std::string& node) {
    const std::size_t dot = node.rfind('.');
    const auto holder =
        dot == std::string::npos ? workflow.steps.end() : workflow.steps.find(node.substr(0, dot));
    return holder != workflow.steps.end() ? *holder->second.tool : *workflow.main;
}

}  // namespace

CrateWorkflow add_workflow(Entities& crate, const RunEvidence& run) {
    const std::vector<evidence::GraphNode> nodes = read_nodes(run);
    const std::vector<evidence::DocumentRecord>& documents = run.provenance.documents;

    CrateWorkflow workflow{.main = &add_document(crate, run.directory, documents.front())};
    const json::array types = {"File", "SoftwareSourceCode", "ComputationalWorkflow", "HowTo"};
    workflow.main->set("@type", types).point("programmingLanguage", add_language(crate));
    for (std::size_t i = 1; i < documents.size(); ++i) {
        add_document(crate, run.directory, documents[i]);
    }

    for (std::size_t position = 0; position < nodes.size(); ++position) {
        const evidence::GraphNode& node = nodes[position];
        Entity& tool = node.route == registry::workflow_version
                           ? add_nested_workflow(crate, node)
                           : add_tool(crate, node, run.manifest);
        Entity& step = crate.add(local_id("step", node.name), "HowToStep");
        step.set_text("name", node.name).set("position", position).point("workExample", tool);
        workflow.steps[node.name] = {.step = &step, .tool = &tool, .position = position};
    }

    for (const evidence::GraphNode& node : nodes) {
        const CrateStep& own = workflow.steps.at(node.name);
        workflow_holding(workflow, node.name)
            .include("step", *own.step)
            .include("hasPart", *own.tool);

        for (const std::string& used : node.uses) {
            if (const auto producer = workflow.steps.find(used); producer != workflow.steps.end()) {
                producer->second.is_last = false;
            }
        }
    }
    return workflow;
}

}  // namespace tenon::report
