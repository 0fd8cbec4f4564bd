#include <fmt/format.h>

#include "tenon/registry/authored_schema.hpp"
#include "tenon/workflow/model/policy_keys.hpp"
#include "tenon/workflow/workflow.hpp"

namespace tenon::workflow {
namespace {

constexpr std::string_view envelope_text = R"({
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "title": "A Tenon workflow",
  "type": "object",
  "properties": {
    "version": {},
    "description": {"description": "For readers."},
    "inputs": {
      "description": "Name -> a default, or {type, default, description} with JSON Schema constraints.",
      "type": ["object", "null"],
      "propertyNames": {"pattern": "^[A-Za-z][A-Za-z0-9_-]*$"}
    },
    "axes": {
      "description": "Name -> a list, a range, a table, a glob, a sample or an expression.",
      "type": ["object", "null"],
      "propertyNames": {"pattern": "^[A-Za-z][A-Za-z0-9_-]*$"},
      "additionalProperties": {
        "anyOf": [{"type": ["array", "object"]}, {"$ref": "#/$defs/expression"}]
      }
    },
    "nodes": {
      "description": "Name -> a route and its fields, or another workflow and its inputs.",
      "type": "object",
      "minProperties": 1,
      "propertyNames": {"pattern": "^[A-Za-z][A-Za-z0-9_-]*$"},
      "additionalProperties": {"$ref": "#/$defs/node"}
    },
    "executor": {"$ref": "#/$defs/policy/properties/executor"},
    "slurm": {"$ref": "#/$defs/policy/properties/slurm"},
    "outputs": {
      "description": "Name -> a file that this workflow offers to one that nests it.",
      "type": ["object", "null"]
    },
    "values": {
      "description": "Name -> a value that this workflow offers to one that nests it.",
      "type": ["object", "null"]
    }
  },
  "required": ["version", "nodes"],
  "additionalProperties": false,
  "$defs": {
    "names": {"type": ["string", "array", "null"], "items": {"type": "string"}},
    "node": {
      "type": "object",
      "properties": {
        "description": {"description": "For readers."},
        "route": {"description": "The route that runs this node.", "type": ["string", "null"]},
        "workflow": {"description": "The path of a workflow to nest.", "type": ["string", "null"]},
        "with": {
          "description": "The fields of the route, or the inputs of the workflow.",
          "type": ["object", "null"]
        },
        "if": {
          "description": "False leaves the case out, and whatever needs it.",
          "type": ["string", "boolean", "null"]
        },
        "needs": {"description": "Nodes to wait for without using them.", "$ref": "#/$defs/names"},
        "each": {"description": "Further axes to vary over.", "$ref": "#/$defs/names"},
        "require": {
          "description": "Conditions on the node's own `values`.",
          "type": ["string", "boolean", "array", "null"],
          "items": {"type": ["string", "boolean"]}
        },
        "allow_failure": {
          "description": "True, or the share of cases that may fail, such as 5%.",
          "type": ["boolean", "string", "null"]
        }
      },
      "anyOf": [{"required": ["route"]}, {"required": ["workflow"]}],
      "additionalProperties": false,
      "allOf": [{"$ref": "#/$defs/policy"}]
    }
  }
})";

/// Holds a node's `with` to a route's schema if the node names that route.
json::value route_rule(const registry::Route& route, const std::string& location) {
    json::value rule = parse_json(R"({
      "if": {"properties": {"route": {"const": ""}}, "required": ["route"]},
      "then": {"properties": {"with": {"if": {"type": "object"}, "then": {"$ref": ""}}}}
    })");
    rule.at_pointer("/if/properties/route/const") = route.name();
    rule.at_pointer("/then/properties/with/then/$ref") = location;
    return rule;
}

}  // namespace

std::optional<json::value> standalone_schema(const registry::Route& route) {
    if (route.schema() == nullptr) {
        return std::nullopt;
    }

    const json::value envelope = parse_json(envelope_text);
    json::object host_members;
    host_members["inputs"] = envelope.at_pointer("/properties/inputs");
    host_members["axes"] = envelope.at_pointer("/properties/axes");
    host_members[slurm_key] = policy_schema().document().at("properties").at(slurm_key);
    host_members[slurm_key].at("type").as_array().emplace_back("string");
    return registry::authored_standalone_schema(route.schema()->document(), host_members);
}

json::value workflow_schema(const std::vector<const registry::Route*>& routes) {
    json::value envelope = parse_json(envelope_text);
    envelope.at_pointer("/properties/version").as_object()["const"] = registry::workflow_version;

    json::object definitions;
    definitions["expression"] = registry::expression_schema();
    definitions["policy"] =
        registry::authored_with_schema(policy_schema().document(), "#/$defs/policy");

    json::value& node = envelope.at_pointer("/$defs/node");
    for (const std::string& key : policy_keys()) {
        node.at("properties").as_object()[key] = true;
    }
    for (const registry::Route* route : routes) {
        if (route->schema() != nullptr) {
            const std::string name = fmt::format("route{}", node.at("allOf").as_array().size());
            const std::string location = "#/$defs/" + name;
            definitions[name] =
                registry::authored_with_schema(route->schema()->document(), location);
            node.at("allOf").as_array().push_back(route_rule(*route, location));
        }
    }

    envelope.at("$defs").as_object().insert(definitions.begin(), definitions.end());
    return envelope;
}

}  // namespace tenon::workflow
