#include "tenon/workflow/model/template.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/registry/placeholder.hpp"
#include "tenon/workflow/expression/parser.hpp"

namespace tenon::workflow {
namespace {

class HoleFinder {
public:
    HoleFinder(std::vector<Hole>& holes, FaultList& faults) : holes_(holes), faults_(faults) {}

    json::value literal_of(Origin origin, const KeyFilter& includes = {}) {
        if (origin->is_map()) {
            return literal_map(origin, includes);
        }
        if (origin->is_list()) {
            json::array items;
            items.reserve(origin->children.size());
            for (const Origin& item : origin.children()) {
                items.push_back(literal_below(item, std::to_string(items.size())));
            }
            return items;
        }
        if (!origin->is_text()) {
            return origin->scalar;
        }

        if (const std::optional<std::string> text = literal_text(origin.text())) {
            return json::string(*text);
        }
        holes_.push_back({.pointer = pointer_, .origin = origin});
        return registry::unknown_value();
    }

private:
    json::value literal_map(Origin origin, const KeyFilter& includes) {
        json::object members;
        for (const Origin& member : origin.children()) {
            if (includes && !includes(member->key)) {
                continue;
            }
            if (const std::optional<std::string> key = literal_text(member->key)) {
                members[*key] = literal_below(member, *key);
                continue;
            }
            faults_.add(member.placed_at_key(
                {.code = "INVALID_EXPRESSION",
                 .message = "a key takes no ${{ }}",
                 .hint = "make the whole map an expression, as in ${{ {(axes.name): 1} }}"}));
        }
        return members;
    }

    json::value literal_below(Origin origin, std::string_view key) {
        const std::size_t length = pointer_.size();
        pointer_ += pointer_step(key);
        json::value literal = literal_of(origin);
        pointer_.resize(length);
        return literal;
    }

    std::vector<Hole>& holes_;
    FaultList& faults_;
    std::string pointer_;
};

}  // namespace

const Hole* Template::hole_over(std::string_view pointer) const {
    const auto hole = std::ranges::find_if(holes, [&](const Hole& candidate) {
        return candidate.pointer.empty() || is_within(pointer, candidate.pointer);
    });
    return hole == holes.end() ? nullptr : &*hole;
}

std::string Template::condition_text() const {
    return holes.empty() ? compact_json(literal) : std::string(holes.front().expression.text());
}

Template make_template(const Scope* scope, Origin origin, FaultList& faults,
                       const KeyFilter& includes) {
    Template made{.scope = scope, .origin = origin};
    made.literal = HoleFinder(made.holes, faults).literal_of(origin, includes);
    return made;
}

Template make_condition(const Scope* scope, Origin origin, Template::Form form, FaultList& faults) {
    Template made{
        .scope = scope, .origin = origin, .form = form, .literal = origin.element->scalar};
    if (origin->is_text()) {
        made.holes.push_back({.origin = origin});
    } else if (!made.literal.is_bool()) {
        faults.add(
            origin, "WRONG_TYPE",
            fmt::format("a condition must be an expression, not {}", kind_name(origin->to_json())),
            "write a comparison such as axes.n > 2, in quotes if it starts with [ or {");
        made.literal = true;
    }
    return made;
}

}  // namespace tenon::workflow
