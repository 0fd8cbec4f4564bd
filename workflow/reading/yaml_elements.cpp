#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/workflow/reading/parsers.hpp"
#include "tenon/workflow/reading/yaml_events.hpp"
#include "tenon/workflow/reading/yaml_hints.hpp"

namespace tenon::workflow {
namespace {

/// Builds the tree of a document. An alias is built afresh from the events that it stands for.
class YamlTreeBuilder {
public:
    YamlTreeBuilder(const std::vector<YamlEvent>& events, std::vector<Fault>& faults)
        : events_(events), faults_(faults) {}

    /// The value whose events come next.
    Element build() {
        const YamlEvent& event = events_[next_++];
        Element element;

        if (event.kind == Kind::alias) {
            element = build_alias(event);
        } else if (event.kind == Kind::list) {
            element = build_list();
        } else if (event.kind == Kind::map) {
            element = build_map();
        } else {
            element = build_scalar(event);
        }
        element.position = event.position;
        return element;
    }

private:
    using Kind = YamlEvent::Kind;
    using KeyLines = std::map<std::string_view, int>;

    Element build_alias(const YamlEvent& alias) {
        const std::size_t resume = std::exchange(next_, alias.target);
        const bool was_repeating = std::exchange(is_repeating_, true);
        Element element = build();

        is_repeating_ = was_repeating;
        next_ = resume;
        return element;
    }

    Element build_scalar(const YamlEvent& event) {
        if (event.kind == Kind::quoted_scalar) {
            return {.scalar = json::string(event.text)};
        }

        report_if_misread(event);
        try {
            return plain_scalar(event.text);
        } catch (const Error& error) {
            report(event.position, error.fault());
            return {};
        }
    }

    Element build_list() {
        Element list{.kind = Element::Kind::list};
        while (!pass_end()) {
            list.children.push_back(build());
        }
        return list;
    }

    Element build_map() {
        Element map{.kind = Element::Kind::map};
        KeyLines key_lines;
        std::optional<std::size_t> merge_index;

        while (!pass_end()) {
            const Position key_position = events_[next_].position;
            const YamlEvent* key = take_key();
            Element member = build();
            if (key == nullptr || !note_key(key->text, key_position, key_lines)) {
                continue;
            }

            if (key->kind == Kind::plain_scalar && key->text == "<<") {
                merge_index = map.children.size();
            }
            add_member(map, key->text, key_position, std::move(member));
        }

        if (merge_index) {
            merge(map, *merge_index, key_lines);
        }
        index_keys(map);
        return map;
    }

    static void add_member(Element& map, const std::string& key, Position position,
                           Element member) {
        // An absent value has no place of its own: libyaml gives that of the next token.
        if (member.kind == Element::Kind::scalar && member.scalar.is_null() &&
            member.spelling.empty()) {
            member.position = position;
        }
        member.key = key;
        member.key_position = position;
        map.children.push_back(std::move(member));
    }

    /// The scalar that comes next. Null, and a fault, for a list or a map.
    const YamlEvent* take_key() {
        const YamlEvent& written = events_[next_];
        const YamlEvent& key = written.kind == Kind::alias ? events_[written.target] : written;

        if (key.kind == Kind::list || key.kind == Kind::map) {
            report(written.position,
                   {.code = "INVALID_YAML",
                    .message = fmt::format("expected text as a key, found {}",
                                           key.kind == Kind::map ? "a map" : "a list"),
                    .hint = "an expression is written \"${{ ... }}\", and text that starts with { "
                            "or [ needs quotes"});
            build();
            return nullptr;
        }

        if (written.kind == Kind::plain_scalar) {
            report_if_misread(written);
        }
        ++next_;
        return &key;
    }

    /// False, and a fault, if the map has that key already.
    bool note_key(std::string_view key, Position position, KeyLines& key_lines) {
        const auto [first, is_new] = key_lines.emplace(key, position.line);
        if (!is_new) {
            report(
                position,
                {.code = "DUPLICATE_KEY",
                 .message = fmt::format("the key '{}' occurs twice", shortened(key, 80)),
                 .hint = fmt::format("it is on line {} too: remove one of them", first->second)});
        }
        return is_new;
    }

    /// Replaces the member "<<" with the members of the maps that it holds. A key that the map has
    /// itself wins, and then that of the earlier map.
    void merge(Element& map, std::size_t index, const KeyLines& own_keys) {
        const auto place = map.children.begin() + static_cast<std::ptrdiff_t>(index);
        std::vector<Element> merged;
        std::set<std::string> merged_keys;

        for (Element& source : merge_sources(std::move(*place))) {
            for (Element& member : source.children) {
                if (!own_keys.contains(member.key) && merged_keys.insert(member.key).second) {
                    merged.push_back(std::move(member));
                }
            }
        }
        map.children.insert(map.children.erase(place), std::make_move_iterator(merged.begin()),
                            std::make_move_iterator(merged.end()));
    }

    std::vector<Element> merge_sources(Element value) {
        const Position position = value.position;
        std::vector<Element> sources;
        if (value.is_list()) {
            sources = std::move(value.children);
        } else {
            sources.push_back(std::move(value));
        }

        if (!std::ranges::all_of(sources, &Element::is_map)) {
            report(position, {.code = "INVALID_YAML",
                              .message = "expected a map or a list of maps to merge",
                              .hint = "write <<: *name, where &name marks a map"});
            return {};
        }
        return sources;
    }

    bool pass_end() {
        const bool is_end = events_[next_].kind == Kind::end;
        next_ += is_end ? 1 : 0;
        return is_end;
    }

    void report_if_misread(const YamlEvent& scalar) {
        if (std::optional<Fault> fault = misread_scalar_fault(scalar.text)) {
            report(scalar.position, std::move(*fault));
        }
    }

    /// What an alias repeats was reported where it was written.
    void report(Position position, Fault fault) {
        if (!is_repeating_) {
            faults_.push_back(fault_at(position, std::move(fault)));
        }
    }

    const std::vector<YamlEvent>& events_;
    std::vector<Fault>& faults_;
    std::size_t next_ = 0;
    bool is_repeating_ = false;
};

}  // namespace

Element parse_yaml_elements(std::string_view text) {
    auto [events, faults] = read_yaml_events(text);
    if (events.empty() && faults.empty()) {
        throw Error(fault_at({.line = 1, .column = 1},
                             {.code = "INVALID_YAML",
                              .message = "expected a document, found an empty file",
                              .hint = "it holds nothing but spaces and comments: was it saved?"}));
    }

    Element root = events.empty() ? Element() : YamlTreeBuilder(events, faults).build();
    if (!faults.empty()) {
        std::ranges::stable_sort(
            faults, {}, [](const Fault& fault) { return std::pair(fault.line, fault.column); });
        throw Error(std::move(faults));
    }
    return root;
}

}  // namespace tenon::workflow
