#include "tenon/host/snapshots.hpp"

namespace tenon::host {
namespace {

evidence::AdaptorRecord adaptor_record(const Study& study, const registry::Route& route) {
    const registry::PluginFile& plugin = route.plugin();
    evidence::AdaptorRecord record{
        .route = route.name(),
        .provider = route.provider(),
        .plugin = {plugin.name, plugin.version, plugin.sha256, route.has_hook("retainedInputs")}};

    if (const auto found = study.applications().find(&route); found != study.applications().end()) {
        record.application = found->second.record;
    }
    return record;
}

/// What is unknown is null, as all about the adaptor is for a workflow.
json::object snapshot_provenance(const Study& study, const registry::Route* route) {
    json::object adaptor = {{"source", nullptr}, {"package", nullptr}, {"schemaBinding", nullptr}};
    json::object application = {{"runtimeFamily", nullptr}, {"actualVersion", nullptr}};

    if (route != nullptr) {
        const evidence::AdaptorRecord record = adaptor_record(study, *route);
        adaptor["source"] = record.plugin.name;
        adaptor["package"] = record.plugin.name + ' ' + record.plugin.version;
        adaptor["schemaBinding"] = record.route;

        if (route->description().application) {
            application["runtimeFamily"] = route->description().application->name;
        }
        if (record.application && record.application->version) {
            application["actualVersion"] = *record.application->version;
        }
    }

    const evidence::Generator generator = evidence::generator();
    return {{"generator", json::object{{"name", generator.name}, {"version", generator.version}}},
            {"adaptor", std::move(adaptor)},
            {"application", std::move(application)},
            {"schemaSettings", json::object()}};
}

store::Capture capture_of(const Study& study, const registry::Route* route, json::value schema,
                          bool authored) {
    return {.provider = route != nullptr ? route->provider() : workflow_provider,
            .document_version =
                route != nullptr ? route->name() : std::string(registry::workflow_version),
            .authored = authored,
            .schema = std::move(schema),
            .provenance = snapshot_provenance(study, route)};
}

store::Reference reference_from(const store::Capture& capture, const char* root) {
    store::Reference reference = store::reference_for(capture);
    reference.root = root;
    return reference;
}

}  // namespace

Snapshots snapshots_of(const Study& study) {
    Snapshots snapshots;

    if (std::optional<json::value> schema = study.workflow().authored_schema()) {
        const store::Capture& capture = snapshots.captures.emplace_back(
            capture_of(study, study.workflow().standalone_route(), std::move(*schema), true));
        snapshots.run = reference_from(capture, evidence::run_reference_root);
    }

    for (const registry::Route* route : study.routes()) {
        parallel::RouteEvidence& kept = snapshots.routes[route];
        kept.adaptor = snapshots.adaptors.emplace_back(adaptor_record(study, *route));
        if (route->schema() == nullptr) {
            continue;
        }

        const store::Capture& capture = snapshots.captures.emplace_back(
            capture_of(study, route, route->schema()->document(), false));
        const store::Reference reference = reference_from(capture, evidence::node_reference_root);
        kept.reference = reference.text();
        kept.reference_digest = reference.digest_without_root();
    }
    return snapshots;
}

}  // namespace tenon::host
