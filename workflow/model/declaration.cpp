#include "tenon/workflow/model/declaration.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

constexpr std::string_view map_default_hint = "a map that is only a default goes under `default`";

bool is_declaration(const Element& element) {
    return std::ranges::any_of(element.children, [](const Element& member) {
        return member.key == "type" || member.key == "default" || member.key == "description" ||
               member.key == "enum";
    });
}

/// The schema of an input that has only a default: anything of the same kind.
json::object schema_like(const Element& example) {
    json::object schema;
    if (example.is_map()) {
        schema["type"] = "object";
    } else if (example.is_list()) {
        schema["type"] = "array";
    } else if (example.is_text()) {
        schema["type"] = "string";
    } else if (!example.scalar.is_null()) {
        schema["type"] = example.scalar.is_bool() ? "boolean" : "number";
    }
    return schema;
}

std::span<json::value> types_of(json::object& schema) {
    json::value* type = schema.if_contains("type");
    if (type == nullptr) {
        return {};
    }
    return type->is_array() ? std::span(type->get_array().data(), type->get_array().size())
                            : std::span(type, 1);
}

std::string require_type_name(const json::value& type, const std::string& pointer) {
    static const std::vector<std::string> type_names = {
        "number", "integer", "string", "boolean", "array", "object", "null", "file", "directory"};

    std::string name = type.is_string() ? std::string(type.get_string()) : compact_json(type);
    if (std::ranges::find(type_names, name) == type_names.end()) {
        throw Error(
            Fault{.code = "INVALID_VALUE",
                  .message = fmt::format("{} is not a type", shown(type)),
                  .hint = fmt::format("{} ({})", choices_hint(name, type_names), map_default_hint),
                  .pointer = pointer + "/type"});
    }
    return name;
}

/// Turns the types `file` and `directory` into one `string`, and says which it found.
std::set<FileType> take_source_types(json::object& schema, const std::string& pointer) {
    std::set<FileType> found;
    json::array names;
    for (const json::value& type : types_of(schema)) {
        const std::string name = require_type_name(type, pointer);
        if (name == "file" || name == "directory") {
            found.insert(name == "file" ? FileType::file : FileType::directory);
        } else {
            names.emplace_back(name);
        }
    }

    if (!found.empty()) {
        names.emplace_back("string");
    }
    if (!names.empty()) {
        schema["type"] = std::move(names);
    }

    json::value* items = schema.if_contains("items");
    if (found.empty() && items != nullptr && items->is_object()) {
        return take_source_types(items->get_object(), pointer + "/items");
    }
    return found;
}

bool is_schema_keyword(const json::key_value_pair& member) {
    try {
        registry::Schema::compile(json::object{{member.key(), member.value()}});
    } catch (const Error& error) {
        return error.fault().message.find("unknown keyword") == std::string::npos;
    }
    return true;
}

void refuse_unknown_keywords(const json::object& schema) {
    static const std::vector<std::string> usual_keys = {
        "type",       "default",   "description",      "enum",
        "minimum",    "maximum",   "pattern",          "items",
        "properties", "required",  "minItems",         "maxItems",
        "minLength",  "maxLength", "exclusiveMinimum", "exclusiveMaximum",
        "multipleOf"};

    FaultList unknown;
    for (const json::key_value_pair& member : schema) {
        const std::string_view key = member.key();
        if (!is_schema_keyword(member)) {
            unknown.add(
                {.code = "UNKNOWN_KEY",
                 .message = fmt::format("an input has no key '{}'", key),
                 .hint = fmt::format("{} ({})", choices_hint(key, usual_keys, "the usual ones are"),
                                     map_default_hint),
                 .pointer = pointer_step(key)});
        }
    }
    unknown.throw_if_any();
}

registry::Schema compile_declared(json::object schema) {
    schema.erase("default");
    try {
        return registry::Schema::compile(schema);
    } catch (const Error& error) {
        refuse_unknown_keywords(schema);

        Fault fault = error.fault();
        fault.code = "INVALID_VALUE";
        if (fault.pointer == "/required") {
            fault.hint = "an input with no `default` is required; this key lists a map's fields";
        } else if (fault.hint.empty()) {
            fault.hint =
                fmt::format("an input takes JSON Schema constraints; {}", map_default_hint);
        }
        throw Error(std::move(fault));
    }
}

}  // namespace

Declaration::Declaration(Origin origin) : name_(origin->key) {
    const bool declared = origin->is_map() && is_declaration(*origin.element);
    const Element* given = declared ? origin->find("default") : origin.element;
    const bool is_blank = given != nullptr && given->kind == Element::Kind::scalar &&
                          given->scalar.is_null() && given->spelling.empty();
    if (given != nullptr && !is_blank) {
        default_ = Origin{origin.document, given};
    }

    json::object schema = declared ? origin->to_json().as_object() : json::object();
    if (default_ && !schema.contains("type") && !schema.contains("enum")) {
        const json::object kind = schema_like(*given);
        schema.insert(kind.begin(), kind.end());
    }

    FaultList faults;
    faults.noting(origin, [&] {
        source_types_ = take_source_types(schema, "");
        if (types_of(schema).size() == 1) {
            only_type_ = types_of(schema).front().get_string();
        }
        schema_ = compile_declared(std::move(schema));
    });
    faults.throw_if_any();
}

json::value Declaration::admit(json::value value, Origin origin,
                               const FindSource& find_source) const {
    // A default of null makes any input optional.
    if (value.is_null() && default_ && (*default_)->to_json().is_null()) {
        return value;
    }

    FaultList faults;
    for (registry::Violation& violation :
         schema_->conform(value, origin.conform_options()).violations) {
        violation.message = fmt::format("input '{}': {}", name_, violation.message);
        faults.add(origin.placed(violation));
    }
    if (!source_types_.empty() && faults.empty()) {
        faults.noting(origin, [&] { admit_files(value, "", find_source); });
    }
    faults.throw_if_any();
    return value;
}

void Declaration::admit_files(json::value& value, const std::string& pointer,
                              const FindSource& find_source) const {
    if (json::array* items = value.if_array()) {
        for (std::size_t index = 0; index < items->size(); ++index) {
            admit_files((*items)[index], fmt::format("{}/{}", pointer, index), find_source);
        }
    }
    if (!is_text(value)) {
        return;
    }

    try {
        const Source& source = find_source(pointer, value.get_string());
        if (!source_types_.contains(source.type)) {
            const bool wants_file = source_types_.contains(FileType::file);
            throw Error("WRONG_TYPE",
                        fmt::format("input '{}' must be a {}, but {} is a {}", name_,
                                    wants_file ? "file" : "directory", shown(value),
                                    wants_file ? "directory" : "file"),
                        "give another path, or change the input's `type`");
        }
        value = FileHandle{.path = source.path}.to_value();
    } catch (Error& error) {
        error.faults().front().pointer = pointer;
        throw;
    }
}

}  // namespace tenon::workflow
