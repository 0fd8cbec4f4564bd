#include "tenon/host/schema_fields.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "tenon/sdk/number.hpp"

namespace tenon::host {
namespace {

/// Schemas may refer to themselves.
constexpr int deepest_look = 8;
constexpr std::size_t most_nested_looks = 10000;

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

    /// "1 to 64", "above 0". Empty if the schema does not bound a number.
    std::string range_words(const json::value& schema) const {
        const json::value* least = keyword(schema, "minimum");
        const json::value* most = keyword(schema, "maximum");
        if (least != nullptr && most != nullptr) {
            return fmt::format("{} to {}", number_text(*least), number_text(*most));
        }

        std::vector<std::string> words;
        for (const auto& [name, lead] : {std::pair("minimum", "at least"),
                                         {"exclusiveMinimum", "above"},
                                         {"maximum", "at most"},
                                         {"exclusiveMaximum", "below"}}) {
            if (const json::value* bound = keyword(schema, name)) {
                words.push_back(fmt::format("{} {}", lead, number_text(*bound)));
            }
        }
        return fmt::to_string(fmt::join(words, ", "));
    }

    /// The schemas that are choices or parts of this one.
    std::vector<const json::value*> branches(const json::value& schema) const {
        std::vector<const json::value*> found;
        for (const char* name : {"allOf", "anyOf", "oneOf", "then", "else"}) {
            const json::value* branch = keyword(schema, name);
            if (branch != nullptr && branch->is_array()) {
                for (const json::value& choice : branch->get_array()) {
                    found.push_back(&choice);
                }
            } else if (branch != nullptr) {
                found.push_back(branch);
            }
        }
        return found;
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

    static std::string choice_word(const json::value& choice) {
        return choice.is_string() ? std::string(choice.get_string()) : compact_json(choice);
    }

    static json::array as_list(const json::value& value) {
        return value.is_array() ? value.get_array() : json::array(1, value);
    }

    void add_types(std::vector<std::string>& words, const json::value& schema, int depth) const {
        if (const json::value* mark = keyword(schema, "x-tenon")) {
            add_word(words, mark->as_string());
        } else if (const json::value* choices = keyword(schema, "enum")) {
            for (const json::value& choice : choices->as_array()) {
                words.push_back(choice_word(choice));
            }
        } else if (const json::value* only = keyword(schema, "const")) {
            words.push_back(choice_word(*only));
        } else if (const json::value* types = keyword(schema, "type")) {
            for (const json::value& type : as_list(*types)) {
                add_word(words, type.as_string());
            }
        } else if (depth < deepest_look) {
            for (const json::value* branch : branches(schema)) {
                add_types(words, *branch, depth + 1);
            }
        }
    }

    const json::value& root_;
};

class FieldLister {
public:
    explicit FieldLister(const json::value& root) : root_(root), reader_(root) {}

    std::vector<FieldInfo> list() {
        names_.insert("version");
        add_properties(root_, "");
        return std::move(fields_);
    }

private:
    /// What is in a file field is the same for every route.
    bool is_plain(const json::value& schema) const {
        return schema.is_object() && reader_.keyword(schema, "x-tenon") == nullptr;
    }

    /// Whether the walk is within that part of the schema already, and would go round a ring.
    bool is_open(const json::value* part) const { return std::ranges::count(open_, part) > 0; }

    FieldInfo field_of(const json::value& schema, std::string name) const {
        FieldInfo field{.name = std::move(name),
                        .type = reader_.type_words(schema),
                        .range = reader_.range_words(schema)};

        if (const json::value* fallback = reader_.keyword(schema, "default")) {
            field.default_ = *fallback;
        }
        if (const json::value* description = reader_.keyword(schema, "description")) {
            field.description = description->as_string();
        }
        for (const char* kind : {"items", "additionalProperties"}) {
            const json::value* entry = reader_.keyword(schema, kind);
            if (is_plain(schema) && entry != nullptr && entry->is_object()) {
                field.entries = reader_.type_words(*entry);
            }
        }
        return field;
    }

    void add_properties(const json::value& schema, const std::string& prefix) {
        const json::value* properties = reader_.keyword(schema, "properties");
        if (properties == nullptr || is_open(properties)) {
            return;
        }
        const json::value* required = reader_.keyword(schema, "required");

        open_.push_back(properties);
        for (const auto& [key, property] : properties->as_object()) {
            const std::string name = prefix + std::string(key);
            if (property == json::value(false) || !names_.insert(name).second) {
                continue;
            }

            fields_.push_back(field_of(property, name));
            fields_.back().required =
                required != nullptr &&
                std::ranges::count(required->as_array(), json::value(key)) > 0;
            add_nested(property, name);
        }
        open_.pop_back();
    }

    /// An entry of a list or a map gets a line only if it has something of its own to say.
    void add_entry(const json::value* schema, const std::string& name) {
        if (schema == nullptr || !is_plain(*schema)) {
            return;
        }

        FieldInfo field = field_of(*schema, name);
        if (!field.description.empty() && names_.insert(name).second) {
            fields_.push_back(std::move(field));
        }
        add_nested(*schema, name);
    }

    void add_nested(const json::value& schema, const std::string& name) {
        if (!is_plain(schema) || is_open(&schema) || ++looks_ > most_nested_looks) {
            return;
        }

        open_.push_back(&schema);
        add_properties(schema, name + '.');
        add_entry(reader_.keyword(schema, "items"), name + "[]");
        add_entry(reader_.keyword(schema, "additionalProperties"), name + ".<name>");
        for (const json::value* branch : reader_.branches(schema)) {
            add_nested(*branch, name);
        }
        open_.pop_back();
    }

    const json::value& root_;
    FieldReader reader_;
    std::vector<FieldInfo> fields_;
    std::set<std::string> names_;
    std::vector<const json::value*> open_;
    std::size_t looks_ = 0;
};

}  // namespace

std::vector<FieldInfo> schema_fields(const json::value& schema) {
    return FieldLister(schema).list();
}

}  // namespace tenon::host
