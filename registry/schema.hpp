#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tenon/sdk/json.hpp"

namespace tenon::registry {

/// One broken rule, in words for the user.
struct Violation {
    std::string code;  ///< UNKNOWN_KEY, MISSING_KEY, WRONG_TYPE, INVALID_VALUE or LIMIT_EXCEEDED.
    std::string pointer;  ///< The value at fault. For a missing key, the map that lacks it.
    bool at_key = false;  ///< The member's key is at fault, not its value.
    std::string message;
    std::string hint;  ///< Never empty.
};

/// What `"x-tenon"` says of a field.
enum class FieldMark {
    file,   ///< One source or output.
    files,  ///< The map of staged names.
    code,   ///< Takes no expression.
};

struct MarkedField {
    std::string pointer;
    FieldMark mark = FieldMark::file;

    auto operator<=>(const MarkedField&) const = default;
};

struct ConformOptions {
    bool fill_defaults = true;

    /// How the user spelt the plain scalar at a pointer, if the user typed it.
    std::function<std::optional<std::string>(std::string_view pointer)> spelling;
};

struct Conformance {
    std::vector<Violation> violations;

    /// The marked fields that the value has, each once, from the branches of the schema that hold.
    /// A field that breaks its own schema is left out, and so is one whose mark an unknown decides.
    std::vector<MarkedField> marked;
};

/// A compiled JSON Schema 2020-12. Cheap to copy, and safe to use from many threads.
class Schema {
public:
    /// Throws INVALID_SCHEMA, with the place in the schema, for a malformed schema and for any
    /// keyword that is not implemented: a schema is enforced whole or refused.
    static Schema compile(json::value document);

    const json::value& document() const;

    /// Exactly what the standard says of the value.
    std::vector<Violation> validate(const json::value& value) const;

    /// Brings what a user wrote into the schema's form, and then validates it. Missing members get
    /// their defaults. A number, true, false or spelt null where only text will do becomes text:
    /// its spelling if it has one, else `number_text`. Placeholders are understood.
    Conformance conform(json::value& value, const ConformOptions& options = {}) const;

    /// Replaces each unknown with some text, number or list that the schema accepts there. False,
    /// leaving the value in no useful state, if an unknown stands for a map, a choice from an
    /// enumeration, true or false or a file, or if no stand-in was found.
    bool fill_stand_ins(json::value& value) const;

private:
    struct Compiled;

    explicit Schema(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

    std::shared_ptr<const Compiled> compiled_;
};

}  // namespace tenon::registry
