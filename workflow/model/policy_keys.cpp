#include "tenon/workflow/model/policy_keys.hpp"

#include <map>

#include <fmt/format.h>

#include "tenon/registry/placeholder.hpp"
#include "tenon/sdk/record.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/model/fault_list.hpp"
#include "tenon/workflow/model/quantity.hpp"
#include "tenon/workflow/model/slurm_options.hpp"

namespace tenon::workflow {
namespace {

constexpr std::string_view policy_schema_text = R"({
  "type": "object",
  "properties": {
    "timeout": {
      "description": "The longest that one attempt may take: 90s, 10m, 2h.",
      "type": ["string", "number", "null"]
    },
    "retries": {
      "description": "Further attempts after a failure, or {count, delay, backoff}.",
      "type": ["integer", "object", "null"], "minimum": 0, "maximum": 1000,
      "properties": {
        "count": {"type": "integer", "minimum": 0, "maximum": 1000},
        "delay": {"description": "The wait before the first retry.", "type": ["string", "number"]},
        "backoff": {
          "description": "What each further wait is multiplied by.",
          "type": "number", "minimum": 1, "maximum": 1000
        }
      },
      "required": ["count"],
      "additionalProperties": false
    },
    "resources": {
      "description": "What a case holds while it runs.",
      "type": ["object", "null"],
      "properties": {
        "cpus": {"type": "integer", "minimum": 1, "maximum": 10000},
        "tasks": {
          "description": "MPI ranks, each with `cpus`.",
          "type": "integer", "minimum": 1, "maximum": 100000
        },
        "memory": {"description": "512M, 4G.", "type": ["string", "number"]},
        "gpus": {"type": "integer", "minimum": 0, "maximum": 100000},
        "named": {
          "description": "Name -> how many of those that --resource offers.",
          "type": "object",
          "additionalProperties": {"type": "integer", "minimum": 0, "maximum": 1000000000}
        }
      },
      "additionalProperties": false
    },
    "executor": {"description": "Where it runs.", "enum": ["local", "slurm", null]},
    "slurm": {
      "description": "Further options of sbatch: {partition: short, account: lab, nodes: 2}.",
      "type": ["object", "null"],
      "propertyNames": {
        "description": "Write the long name of an option of sbatch without its leading dashes, as in mem-per-cpu.",
        "pattern": "^[a-z][a-z0-9-]+$"
      },
      "additionalProperties": {"type": ["string", "number", "boolean", "null"]}
    },
    "cache": {"description": "False runs it every time.", "type": ["boolean", "null"]},
    "observe": {
      "description": "False stops watching what the step reads.",
      "type": ["boolean", "null"]
    },
    "depends": {
      "description": "Paths to key without staging them.",
      "type": ["array", "null"], "items": {"type": "string", "minLength": 1}
    },
    "inherit_env": {
      "description": "Variables to pass on, which are keyed and recorded.",
      "$ref": "#/$defs/variables"
    },
    "pass_env": {
      "description": "Variables to pass on, which are recorded but not keyed.",
      "$ref": "#/$defs/variables"
    },
    "secrets": {
      "description": "Variables to pass on, which are never keyed or written.",
      "$ref": "#/$defs/variables"
    }
  },
  "$defs": {
    "variables": {
      "type": ["array", "null"],
      "items": {
        "description": "A variable's name has letters, digits and _, and starts with no digit.",
        "type": "string", "pattern": "^[A-Za-z_][A-Za-z0-9_]*$"
      }
    }
  }
})";

/// Reads the keys of a map that the schema has accepted.
class PolicyReader {
public:
    PolicyReader(const json::value& keys, Origin origin) : keys_(keys), origin_(origin) {}

    void read_into(Policy& policy) {
        read("/timeout", policy.timeout, read_timeout);
        read("/cache", policy.cache, truth);
        read("/observe", policy.observe, truth);

        const json::value* retries = known_at("/retries");
        const bool is_count = retries != nullptr && retries->is_number();
        read(is_count ? "/retries" : "/retries/count", policy.retries.count, number<int>);
        read("/retries/delay", policy.retries.delay, read_duration);
        read("/retries/backoff", policy.retries.backoff, number<double>);

        read("/resources/cpus", policy.resources.cpus, number<int>);
        read("/resources/tasks", policy.resources.tasks, number<int>);
        read("/resources/gpus", policy.resources.gpus, number<int>);
        read("/resources/memory", policy.resources.memory, read_step_memory);
        read("/resources/named", policy.resources.named, amounts);

        read("/executor", policy.executor, from_json<Executor>);
        read_slurm_options(policy.slurm);

        read("/depends", policy.depends, texts);
        read("/inherit_env", policy.inherit_env, texts);
        read("/pass_env", policy.pass_env, texts);
        read("/secrets", policy.secrets, texts);
        faults_.throw_if_any();
    }

private:
    const json::value* known_at(std::string_view pointer) const {
        boost::system::error_code absent;
        const json::value* value = keys_.find_pointer(pointer, absent);
        const bool known = value != nullptr && !value->is_null() && !registry::is_unknown(*value);
        return known ? value : nullptr;
    }

    template <class Field, class Convert>
    void read(std::string_view pointer, Field& field, Convert convert) {
        if (const json::value* value = known_at(pointer)) {
            const Origin written{origin_.document, &origin_->nearest(pointer)};
            faults_.noting(written, [&] { field = convert(*value); });
        }
    }

    void read_slurm_options(SlurmOptions& options) {
        const json::value* map = known_at("/slurm");
        if (map == nullptr) {
            return;
        }

        for (const json::key_value_pair& member : map->as_object()) {
            const std::string name = member.key();
            const Origin written{origin_.document, &origin_->nearest("/slurm/" + name)};
            faults_.noting(written, [&] { set_slurm_option(options, name, member.value()); });
        }
    }

    static bool truth(const json::value& value) { return value.as_bool(); }

    template <class Number>
    static Number number(const json::value& value) {
        return value.to_number<Number>();
    }

    static Duration read_timeout(const json::value& value) {
        const Duration timeout = read_duration(value);
        if (timeout.count() == 0) {
            throw Error("INVALID_VALUE", "a timeout must be longer than zero",
                        "leave `timeout` out to set no limit");
        }
        return timeout;
    }

    /// Slurm would read 4000 as megabytes, and a person 4 as gigabytes.
    static std::uint64_t read_step_memory(const json::value& value) {
        constexpr std::uint64_t least_bytes = 1UL << 20;

        const std::uint64_t bytes = read_memory(value);
        if (bytes > 0 && bytes < least_bytes) {
            throw Error("INVALID_VALUE",
                        fmt::format("no step runs in {} of memory", counted(bytes, "byte")),
                        "write 1M or more, with its unit, such as 512M or 4G");
        }
        return bytes;
    }

    static std::map<std::string, int> amounts(const json::value& map) {
        std::map<std::string, int> named;
        for (const json::key_value_pair& member : map.as_object()) {
            if (member.value().is_number()) {
                named[member.key()] = number<int>(member.value());
            }
        }
        return named;
    }

    static std::vector<std::string> texts(const json::value& list) {
        std::vector<std::string> known;
        for (const json::value& item : list.as_array()) {
            if (!registry::is_unknown(item)) {
                known.emplace_back(item.as_string());
            }
        }
        return known;
    }

    const json::value& keys_;
    Origin origin_;
    FaultList faults_;
};

}  // namespace

const std::vector<std::string>& policy_keys() {
    static const std::vector<std::string> keys = [] {
        std::vector<std::string> names;
        for (const auto& member : policy_schema().document().at("properties").as_object()) {
            names.emplace_back(member.key());
        }
        return names;
    }();
    return keys;
}

const registry::Schema& policy_schema() {
    static const auto schema = registry::Schema::compile(parse_json(policy_schema_text));
    return schema;
}

void apply_policy(json::value keys, Origin origin, Policy& policy) {
    FaultList faults;
    for (const auto& violation :
         policy_schema().conform(keys, origin.conform_options()).violations) {
        faults.add(origin.placed(violation));
    }
    faults.throw_if_any();

    PolicyReader(keys, origin).read_into(policy);
}

void require_one_way_for_each_variable(const Policy& policy) {
    std::map<std::string_view, std::string_view> ways;
    const auto add = [&](std::string_view way, const std::vector<std::string>& variables) {
        for (const std::string& variable : variables) {
            const std::string_view first = ways.emplace(variable, way).first->second;
            if (first != way) {
                throw Error(Fault{
                    .code = "DUPLICATE_VALUE",
                    .message = fmt::format("{} is in both `{}` and `{}`", variable, first, way),
                    .hint = "a variable is passed on in one way only; keep one of them",
                    .pointer = pointer_step(way)});
            }
        }
    };

    add("inherit_env", policy.inherit_env);
    add("pass_env", policy.pass_env);
    add("secrets", policy.secrets);
}

}  // namespace tenon::workflow
