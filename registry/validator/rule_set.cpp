// From a schema document to rules: identifiers, references, and the refusal of endless loops.

#include <algorithm>

#include <fmt/format.h>

#include "tenon/registry/validator/keyword.hpp"
#include "tenon/registry/validator/rule.hpp"
#include "tenon/registry/validator/uri.hpp"
#include "tenon/sdk/percent_encoding.hpp"

namespace tenon::registry::validator {
namespace {

constexpr std::string_view default_base_uri = "tenon:/schema";

std::optional<std::string_view> text_keyword(const Rule& rule, std::string_view keyword) {
    const json::object* keywords = rule.source->if_object();
    const json::value* value = keywords != nullptr ? keywords->if_contains(keyword) : nullptr;
    if (value == nullptr || !value->is_string()) {
        return std::nullopt;
    }
    return value->get_string();
}

struct SplitReference {
    std::string_view uri;
    std::string fragment;

    explicit SplitReference(std::string_view reference)
        : uri(reference.substr(0, reference.find('#'))),
          fragment(percent_decoded(reference.substr(std::min(uri.size() + 1, reference.size())))) {}
};

class RuleCompiler {
public:
    RuleCompiler(std::deque<Rule>& rules, std::deque<Resource>& resources)
        : rules_(rules), resources_(resources) {}

    /// `resource` is null for the root.
    const Rule* compile(const json::value& schema, std::string pointer, Resource* resource) {
        if (!schema.is_object() && !schema.is_bool()) {
            refuse_schema(pointer, fmt::format("expected a schema, not {}", kind_name(schema)));
        }

        Rule& rule = rules_.emplace_back();
        rule.source = &schema;
        rule.pointer = std::move(pointer);
        rule.never = schema.is_bool() && !schema.get_bool();
        by_pointer_.emplace(rule.pointer, &rule);

        if (resource == nullptr || text_keyword(rule, "$id")) {
            resource = &add_resource(rule, resource != nullptr ? resource->uri : default_base_uri);
        }
        rule.resource = resource;
        add_anchors(rule, *resource);

        if (schema.is_object()) {
            const CompileSubschema compile_below = [&](const json::value& inner, std::string at) {
                return compile(inner, std::move(at), resource);
            };
            for (const json::key_value_pair& keyword : schema.get_object()) {
                read_keyword(rule, keyword.key(), keyword.value(), compile_below);
            }
        }
        return &rule;
    }

    /// Call once every rule is compiled.
    void link(Rule& rule) const {
        if (const auto reference = text_keyword(rule, "$ref")) {
            rule.reference = resolve(rule, *reference);
        }
        if (const auto reference = text_keyword(rule, "$dynamicRef")) {
            rule.dynamic_reference = resolve(rule, *reference);

            const SplitReference target(*reference);
            if (text_keyword(*rule.dynamic_reference, "$dynamicAnchor") == target.fragment) {
                rule.dynamic_anchor = target.fragment;
            }
        }
    }

private:
    Resource& add_resource(const Rule& rule, std::string_view base) {
        const SplitReference id(text_keyword(rule, "$id").value_or(""));
        if (!id.fragment.empty()) {
            refuse_schema(rule.pointer, "an $id must have no fragment", "use $anchor");
        }

        Resource& resource = resources_.emplace_back();
        resource.uri = resolve_uri(base, id.uri);
        resource.pointer = rule.pointer;
        if (!by_uri_.emplace(resource.uri, &resource).second) {
            refuse_schema(rule.pointer, fmt::format("the $id '{}' is given twice", id.uri));
        }
        return resource;
    }

    static void add_anchors(const Rule& rule, Resource& resource) {
        for (const char* keyword : {"$anchor", "$dynamicAnchor"}) {
            const auto name = text_keyword(rule, keyword);
            if (name && resource.anchors.emplace(*name, &rule).first->second != &rule) {
                refuse_schema(rule.pointer, fmt::format("the anchor '{}' is given twice", *name));
            }
        }
        if (const auto name = text_keyword(rule, "$dynamicAnchor")) {
            resource.dynamic_anchors.emplace(*name, &rule);
        }
    }

    const Rule* resolve(const Rule& from, std::string_view reference) const {
        const SplitReference target(reference);
        const auto resource = by_uri_.find(resolve_uri(from.resource->uri, target.uri));
        if (resource == by_uri_.end()) {
            refuse_schema(from.pointer, fmt::format("'{}' is in another document", reference),
                          "copy that schema into $defs");
        }

        const Rule* rule = find_fragment(*resource->second, target.fragment);
        if (rule == nullptr) {
            refuse_schema(from.pointer, fmt::format("there is no schema at '{}'", reference));
        }
        return rule;
    }

    const Rule* find_fragment(const Resource& resource, const std::string& fragment) const {
        if (fragment.empty() || fragment.starts_with('/')) {
            const auto found = by_pointer_.find(resource.pointer + fragment);
            return found != by_pointer_.end() ? found->second : nullptr;
        }
        const auto found = resource.anchors.find(fragment);
        return found != resource.anchors.end() ? found->second : nullptr;
    }

    std::deque<Rule>& rules_;
    std::deque<Resource>& resources_;
    std::unordered_map<std::string_view, const Rule*> by_pointer_;
    std::unordered_map<std::string_view, const Resource*> by_uri_;
};

/// Refuses rules that apply each other to one value without end, or more than `nesting_limit` deep.
class LoopCheck {
public:
    explicit LoopCheck(const std::deque<Resource>& resources) : resources_(resources) {}

    /// The length of the longest chain that starts at the rule.
    std::size_t chain_from(const Rule& rule, std::size_t depth) {
        const auto [known, is_new] = chains_.try_emplace(&rule, being_followed);
        if (!is_new && known->second == being_followed) {
            refuse_schema(rule.pointer, "its references lead back to it without end");
        }
        if (depth + known->second > nesting_limit) {
            refuse_schema(rule.pointer,
                          fmt::format("references nest more than {} deep", nesting_limit));
        }

        if (is_new) {
            std::size_t longest = 0;
            for (const Rule* next : successors(rule)) {
                longest = std::max(longest, chain_from(*next, depth + 1));
            }
            known->second = longest + 1;
        }
        return known->second;
    }

private:
    static constexpr std::size_t being_followed = 0;

    Rules successors(const Rule& rule) const {
        Rules next = rule.in_place();
        if (rule.dynamic_anchor.empty()) {
            return next;
        }
        for (const Resource& resource : resources_) {
            const auto anchor = resource.dynamic_anchors.find(rule.dynamic_anchor);
            if (anchor != resource.dynamic_anchors.end()) {
                next.push_back(anchor->second);
            }
        }
        return next;
    }

    const std::deque<Resource>& resources_;
    std::map<const Rule*, std::size_t> chains_;
};

}  // namespace

RuleSet::RuleSet(const json::value& document) {
    RuleCompiler compiler(rules_, resources_);
    compiler.compile(document, "", nullptr);
    for (Rule& rule : rules_) {
        compiler.link(rule);
    }

    LoopCheck loops(resources_);
    for (const Rule& rule : rules_) {
        loops.chain_from(rule, 0);
    }
}

}  // namespace tenon::registry::validator
