#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tenon/registry/schema.hpp"
#include "tenon/workflow/element.hpp"

namespace tenon::workflow {

/// An element and the document that it is in, both of which must outlive this.
struct Origin {
    const Document* document = nullptr;  ///< Null for the command line, where faults have no place.
    const Element* element = nullptr;

    const Element* operator->() const { return element; }

    /// The element must be text.
    std::string_view text() const { return element->scalar.get_string(); }

    /// Nothing for a member that is missing or null.
    std::optional<Origin> member(std::string_view key) const;

    std::vector<Origin> children() const;

    /// Whether a key of this map is a near miss for `key`.
    bool misspells(const std::string& key) const;

    /// Places a fault at the element below this one that its `pointer` names. A fault about a key
    /// goes to the key. One that has a file already keeps its place.
    Fault placed(Fault fault) const;
    Fault placed(const registry::Violation& violation) const;
    Fault placed_at_key(Fault fault) const;

    /// Places a fault at a byte of the element's text.
    Fault placed_in_text(Fault fault, std::size_t offset) const;

    /// For `Schema::conform` of this element's value.
    registry::ConformOptions conform_options() const;
};

}  // namespace tenon::workflow
