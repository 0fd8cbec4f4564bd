#include "tenon/host/schema_fields.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tenon::host {
namespace {

/// Schemas may refer to themselves.
constexpr int deepest_look = 8;

class FieldReader {
public:
    explicit FieldReader(const json::value& root) : root_(root) {}

    /// A keyword of the schema, or of the one that it refers to. Null if there is none.
    const json::value* keyword(const json::value& schema, std::string_view name) const {
        const json::value* current = &schema;
        for (int depth = 0; depth < deepest_look && current != nullptr; ++depth) {
            const json::object* members = current->if_object();
            if (members == nullptr) {
                return nullptr;
            }
            if (members->contains(name)) {
                return &members->at(name);
            }
            current = referent(*members);
        }
        return nullptr;
    }

    std::string type_words(const json::value& schema) const {
        std::vector<std::string> words;
        add_types(words, schema, 0);
        return words.empty() ? "anything" : fmt::format("{}", fmt::join(words, " | "));
    }

private:
    const json::value* referent(const json::object& members) const {
        const json::value* reference = members.if_contains("$ref");
        if (reference == nullptr || !reference->as_string().starts_with("#/")) {
            return nullptr;
        }
        boost::system::error_code unresolved;
        return root_.find_pointer(reference->get_string().subview(1), unresolved);
    }

    static void add_word(std::vector<std::string>& words, std::string_view word) {
        static const std::map<std::string_view, std::string_view> plain = {
            {"string", "text"}, {"array", "list"}, {"object", "map"}, {"boolean", "true | false"}};

        const auto known = plain.find(word);
        const std::string_view shown = known != plain.end() ? known->second : word;
        if (shown != "null" && std::ranges::find(words, shown) == words.end()) {
            words.emplace_back(shown);
        }
    }

    static json::array as_list(const json::value& value) {
        return value.is_array() ? value.get_array() : json::array(1, value);
    }

    void add_types(std::vector<std::string>& words, const json::value& schema, int depth) const {
        if (const json::value* mark = keyword(schema, "x-tenon")) {
            add_word(words, mark->as_string());
        } else if (const json::value* choices = keyword(schema, "enum")) {
            for (const json::value& choice : choices->as_array()) {
                words.push_back(choice.is_string() ? std::string(choice.get_string())
                                                   : compact_json(choice));
            }
        } else if (const json::value* types = keyword(schema, "type")) {
            for (const json::value& type : as_list(*types)) {
                add_word(words, type.as_string());
            }
        } else if (depth < deepest_look) {
            add_branch_types(words, schema, depth);
        }
    }

    void add_branch_types(std::vector<std::string>& words, const json::value& schema,
                          int depth) const {
        for (const char* name : {"anyOf", "oneOf", "then", "else"}) {
            if (const json::value* branches = keyword(schema, name)) {
                for (const json::value& branch : as_list(*branches)) {
                    add_types(words, branch, depth + 1);
                }
            }
        }
    }

    const json::value& root_;
};

}  // namespace

std::vector<FieldInfo> schema_fields(const json::value& schema) {
    const FieldReader reader(schema);
    const json::value* required = reader.keyword(schema, "required");

    std::vector<FieldInfo> fields;
    for (const json::key_value_pair& property : schema.at("properties").as_object()) {
        if (property.key() == "version") {
            continue;
        }

        FieldInfo field{.name = property.key(), .type = reader.type_words(property.value())};
        field.required = required != nullptr &&
                         std::ranges::count(required->as_array(), json::value(field.name)) > 0;
        if (const json::value* fallback = reader.keyword(property.value(), "default")) {
            field.default_ = *fallback;
        }
        if (const json::value* description = reader.keyword(property.value(), "description")) {
            field.description = description->as_string();
        }
        fields.push_back(std::move(field));
    }
    return fields;
}

}  // namespace tenon::host
