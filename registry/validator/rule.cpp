#include "tenon/registry/validator/rule.hpp"

#include <cmath>

#include <fmt/format.h>

#include "tenon/sdk/fault.hpp"

namespace tenon::registry::validator {
namespace {

/// The first result of `pick` that is not null, on a rule or on those that always apply with it.
template <class Pick>
auto find_inherited(const Rule& rule, const Pick& pick) -> decltype(pick(rule)) {
    auto found = pick(rule);
    if (found == nullptr && rule.reference != nullptr) {
        found = find_inherited(*rule.reference, pick);
    }
    for (auto part = rule.all_of.begin(); found == nullptr && part != rule.all_of.end(); ++part) {
        found = find_inherited(**part, pick);
    }
    return found;
}

}  // namespace

TypeSet type_of(const json::value& value) {
    switch (value.kind()) {
        case json::kind::null:
            return null_type;
        case json::kind::bool_:
            return boolean_type;
        case json::kind::string:
            return string_type;
        case json::kind::array:
            return array_type;
        case json::kind::object:
            return object_type;
        case json::kind::double_:
            return std::trunc(value.get_double()) == value.get_double() ? integer_type
                                                                        : fraction_type;
        default:
            return integer_type;
    }
}

bool Rule::only_requires_keys() const {
    const std::size_t other_keywords =
        (description.empty() ? 0 : 1) + (types == object_type ? 1 : 0);
    return !required.empty() && source->get_object().size() == other_keywords + 1;
}

Rules Rule::in_place() const {
    Rules applied = {reference, dynamic_reference, negated, condition, then_rule, else_rule};
    std::erase(applied, nullptr);

    for (const Rules* group : {&all_of, &any_of, &one_of}) {
        applied.insert(applied.end(), group->begin(), group->end());
    }
    for (const NamedRule& dependent : dependent_schemas) {
        applied.push_back(dependent.rule);
    }
    return applied;
}

std::string_view Rule::find_description() const {
    const Rule* described = find_inherited(
        *this, [](const Rule& rule) { return rule.description.empty() ? nullptr : &rule; });
    return described != nullptr ? described->description : std::string_view();
}

const json::value* Rule::find_default() const {
    return find_inherited(*this, [](const Rule& rule) { return rule.default_value; });
}

const Rule* Rule::find_property(std::string_view key) const {
    return find_inherited(*this, [key](const Rule& rule) {
        const auto found = rule.property_index.find(key);
        return found != rule.property_index.end() ? found->second : nullptr;
    });
}

void refuse_schema(std::string_view pointer, std::string_view cause, std::string hint) {
    throw Error(Fault{.code = "INVALID_SCHEMA",
                      .message = fmt::format("in the schema at #{}: {}", pointer, cause),
                      .hint = std::move(hint),
                      .pointer = std::string(pointer)});
}

}  // namespace tenon::registry::validator
