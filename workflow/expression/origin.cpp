#include "tenon/workflow/expression/origin.hpp"

#include <algorithm>

namespace tenon::workflow {
namespace {

Fault placed_below(Origin origin, Fault fault, bool at_key) {
    const std::string pointer = std::exchange(fault.pointer, {});
    if (origin.document == nullptr || !fault.file.empty()) {
        return fault;
    }

    const Element* exact = origin->at(pointer);
    if (at_key && exact != nullptr && exact->key_position.line > 0) {
        return origin.document->placed(std::move(fault), exact->key_position);
    }
    return origin.document->placed(std::move(fault), origin->nearest(pointer).position);
}

}  // namespace

std::optional<Origin> Origin::member(std::string_view key) const {
    const Element* found = element->find(key);
    if (found == nullptr || (found->kind == Element::Kind::scalar && found->scalar.is_null())) {
        return std::nullopt;
    }
    return Origin{document, found};
}

std::vector<Origin> Origin::children() const {
    std::vector<Origin> origins;
    origins.reserve(element->children.size());
    for (const Element& child : element->children) {
        origins.push_back({document, &child});
    }
    return origins;
}

bool Origin::misspells(const std::string& key) const {
    return std::ranges::any_of(element->children, [&](const Element& member) {
        return !near_miss_hint(member.key, {key}).empty();
    });
}

Fault Origin::placed(Fault fault) const {
    const bool at_key = fault.code == "UNKNOWN_KEY" || fault.code == "MISSING_KEY";
    return placed_below(*this, std::move(fault), at_key);
}

Fault Origin::placed(const registry::Violation& violation) const {
    Fault fault{.code = violation.code,
                .message = violation.message,
                .hint = violation.hint,
                .pointer = violation.pointer};
    return violation.at_key ? placed_at_key(std::move(fault)) : placed(std::move(fault));
}

Fault Origin::placed_at_key(Fault fault) const {
    return placed_below(*this, std::move(fault), true);
}

Fault Origin::placed_in_text(Fault fault, std::size_t offset) const {
    return document->placed(std::move(fault), document->position_in_text(*element, offset));
}

registry::ConformOptions Origin::conform_options() const {
    return {.spelling = [root = element](std::string_view pointer) -> std::optional<std::string> {
        const Element* written = root->at(pointer);
        if (written == nullptr || written->spelling.empty()) {
            return std::nullopt;
        }
        return written->spelling;
    }};
}

}  // namespace tenon::workflow
