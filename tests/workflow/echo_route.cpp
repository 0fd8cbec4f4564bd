#include "echo_route.hpp"

#include "tenon/sdk/file.hpp"
#include "tenon/support/paths.hpp"

namespace tenon::test {
namespace {

constexpr std::string_view echo_schema = R"({
  "type": "object",
  "properties": {
    "version": {"const": "echo/1"},
    "v": true,
    "w": true,
    "fail": {"type": "boolean"},
    "make": {"type": "array", "items": {"type": "string"}},
    "deck": {"$ref": "#/$defs/file"},
    "files": {"$ref": "#/$defs/files"},
    "text": {"type": "string"},
    "count": {"type": "integer", "minimum": 0},
    "script": {"type": "string", "x-tenon": "code"}
  },
  "additionalProperties": false
})";

registry::Inspection inspect_echo(const json::object& parameters) {
    registry::Inspection inspection{.has_values = true};
    if (const json::value* names = parameters.if_contains("make")) {
        for (const json::value& name : names->as_array()) {
            const std::string text(name.as_string());
            inspection.outputs.push_back({.name = text, .path = text + ".dat"});
        }
    }

    inspection.found.value_names = {"v", "w"};
    return inspection;
}

class EchoCaller : public registry::RouteCaller {
public:
    registry::PluginDescription describe(const Path& definitions) override {
        json::value schema = parse_json(echo_schema);
        schema.as_object()["$defs"] = parse_json(read_file(definitions));

        registry::RouteDescription route{.schema = compact_json(schema)};
        route.route = "echo/1";
        route.provider = "echo";
        return {.name = "echo", .routes = {route}};
    }

    std::vector<std::shared_ptr<const registry::Inspection>> inspect(
        const registry::Route& /*route*/, std::span<const SourcesRequest> requests) override {
        std::vector<std::shared_ptr<const registry::Inspection>> answers;
        answers.reserve(requests.size());
        for (const SourcesRequest& request : requests) {
            answers.push_back(
                std::make_shared<registry::Inspection>(inspect_echo(request.parameters)));
        }
        return answers;
    }
};

}  // namespace

registry::RouteCaller& echo_caller() {
    static EchoCaller caller;
    return caller;
}

const registry::Registry& echo_registry() {
    static const registry::Registry registry({source_directory() / "sdk/shared_fields.json"},
                                             echo_caller());
    return registry;
}

}  // namespace tenon::test
