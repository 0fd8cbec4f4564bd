#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tenon/sdk/content.hpp"
#include "tenon/sdk/json_writer.hpp"

namespace tenon::report {

/// One item of a crate's flat JSON-LD graph.
class Entity {
public:
    Entity(std::string id, json::value type);

    const std::string& id() const { return id_; }

    Entity& set(std::string_view property, json::value value);
    Entity& set_text(std::string_view property, std::string_view text);

    /// For a property that names one entity.
    Entity& point(std::string_view property, const Entity& target);

    /// For a property that names a set of them.
    Entity& include(const std::string& property, const Entity& target);

    void write(JsonWriter& writer) const;

private:
    std::string id_;
    json::object properties_;
    std::map<std::string, std::vector<const Entity*>> sets_;
};

/// The graph, in the order in which its entities were added. References to them stay valid.
class Entities {
public:
    /// Starts with the file's descriptor and the root.
    Entities();

    Entity& descriptor() { return entities_[0]; }

    Entity& root() { return entities_[1]; }

    /// Null if there is none.
    Entity* find(const std::string& id);

    /// Gives the one that is there if the id is taken.
    Entity& add(const std::string& id, json::value type);

    /// A file of the run, or a directory with its files. The root has it as a part.
    Entity& add_content(const std::string& path, const Content& content);

    /// The slot `name` among the owner's "input" or "output". `type` says what fills it.
    Entity& add_slot(Entity& owner, const std::string& direction, std::string_view name,
                     std::string_view type);

    /// A value in such a slot. Equal values in one slot are one entity.
    Entity& add_value(Entity& owner, const std::string& direction, std::string_view name,
                      const json::value& value);

    std::string text() const;

private:
    Entity& add_file(const std::string& path, std::uint64_t size, const Digest& sha256);

    std::deque<Entity> entities_;
    std::unordered_map<std::string, Entity*> by_id_;
    std::unordered_map<const Entity*, std::string_view> slot_types_;
};

/// "#<kind>/<name>", for what is no file.
std::string local_id(std::string_view kind, std::string_view name);

/// "File" or "Dataset".
std::string_view type_of(const Content& content);

}  // namespace tenon::report
