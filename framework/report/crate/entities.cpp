#include "tenon/report/crate/entities.hpp"

#include <unordered_set>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/runtime/media_type.hpp"
#include "tenon/sdk/percent_encoding.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::report {
namespace {

/// Enough of a digest to tell the values of one slot apart.
constexpr std::size_t value_id_digits = 16;

std::string_view type_of_value(const json::value& value) {
    if (value.is_bool()) {
        return "Boolean";
    }
    if (value.is_number()) {
        return "Number";
    }
    return value.is_string() ? "Text" : "DataType";
}

void write_reference(JsonWriter& writer, const Entity& target) {
    writer.begin_object();
    write_field(writer, "@id", target.id());
    writer.end_object();
}

}  // namespace

Entity::Entity(std::string id, json::value type) : id_(std::move(id)) {
    set("@type", std::move(type));
}

Entity& Entity::set(std::string_view property, json::value value) {
    properties_[property] = std::move(value);
    return *this;
}

Entity& Entity::set_text(std::string_view property, std::string_view text) {
    return set(property, json::string(text));
}

Entity& Entity::point(std::string_view property, const Entity& target) {
    json::object reference;
    reference["@id"] = target.id();
    return set(property, std::move(reference));
}

Entity& Entity::include(const std::string& property, const Entity& target) {
    sets_[property].push_back(&target);
    return *this;
}

void Entity::write(JsonWriter& writer) const {
    writer.begin_object();
    write_field(writer, "@id", id_);
    for (const json::key_value_pair& property : properties_) {
        write_field(writer, property.key(), property.value());
    }

    for (const auto& [property, targets] : sets_) {
        std::unordered_set<const Entity*> written;
        writer.key(property);
        writer.begin_array();
        for (const Entity* target : targets) {
            if (written.insert(target).second) {
                write_reference(writer, *target);
            }
        }
        writer.end_array();
    }
    writer.end_object();
}

Entities::Entities() {
    add(evidence::run_file::crate, "CreativeWork");
    add("./", "Dataset");
    descriptor().point("about", root());
}

Entity* Entities::find(const std::string& id) {
    const auto found = by_id_.find(id);
    return found != by_id_.end() ? found->second : nullptr;
}

Entity& Entities::add(const std::string& id, json::value type) {
    Entity*& entity = by_id_[id];
    if (entity == nullptr) {
        entity = &entities_.emplace_back(id, std::move(type));
    }
    return *entity;
}

Entity& Entities::add_file(const std::string& path, std::uint64_t size, const Digest& sha256) {
    return add(percent_encoded(path), "File")
        .set_text("name", Path(path).filename().string())
        .set_text("encodingFormat", runtime::media_type_of(path, ContentKind::file))
        .set_text("contentSize", std::to_string(size))
        .set_text("sha256", sha256.hex());
}

Entity& Entities::add_content(const std::string& path, const Content& content) {
    if (content.kind == ContentKind::file) {
        Entity& file = add_file(path, content.size, content.sha256);
        root().include("hasPart", file);
        return file;
    }

    Entity& directory = add(percent_encoded(path) + '/', "Dataset");
    directory.set_text("name", Path(path).filename().string());
    for (const Member& member : content.files_at(path)) {
        directory.include("hasPart", add_file(member.path, member.size, member.sha256));
    }
    root().include("hasPart", directory);
    return directory;
}

Entity& Entities::add_slot(Entity& owner, const std::string& direction, std::string_view name,
                           std::string_view type) {
    const char separator = owner.id().starts_with('#') ? '/' : '#';
    const std::string id =
        fmt::format("{}{}{}/{}", owner.id(), separator, direction, percent_encoded(name));
    Entity& slot = add(id, "FormalParameter");

    const auto [first_type, is_new] = slot_types_.try_emplace(&slot, type);
    if (is_new) {
        slot.set_text("name", name).set_text("additionalType", type);
        owner.include(direction, slot);
    } else if (first_type->second != type) {
        slot.set_text("additionalType", "DataType");
    }
    return slot;
}

Entity& Entities::add_value(Entity& owner, const std::string& direction, std::string_view name,
                            const json::value& value) {
    const Entity& slot = add_slot(owner, direction, name, type_of_value(value));
    const std::string text = compact_json(value);
    const std::string digest = Digest::of(slot.id() + ' ' + text).hex();
    const std::string id = local_id("value", digest.substr(0, value_id_digits));
    if (Entity* known = find(id)) {
        return *known;
    }

    // In JSON-LD a map is an entity, a list has no order, and null is no value.
    const bool is_literal = value.is_primitive() && !value.is_null();
    return add(id, "PropertyValue")
        .set_text("name", name)
        .set("value", is_literal ? value : json::value(json::string(text)))
        .point("exampleOfWork", slot);
}

std::string Entities::text() const {
    const std::vector<std::string> contexts = {"https://w3id.org/ro/crate/1.1/context",
                                               "https://w3id.org/ro/terms/workflow-run/context"};

    JsonWriter writer({.broken_levels = 2});
    writer.begin_object();
    write_field(writer, "@context", contexts);
    writer.key("@graph");
    writer.begin_array();
    for (const Entity& entity : entities_) {
        entity.write(writer);
    }
    writer.end_array();
    writer.end_object();
    return writer.take() + '\n';
}

std::string local_id(std::string_view kind, std::string_view name) {
    return fmt::format("#{}/{}", kind, percent_encoded(name));
}

std::string_view type_of(const Content& content) {
    return content.kind == ContentKind::file ? "File" : "Dataset";
}

}  // namespace tenon::report
