#include "tenon/workflow/reading/yaml_events.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/workflow/reading/parsers.hpp"
#include "tenon/workflow/reading/yaml_parser.hpp"

namespace tenon::workflow {
namespace {

std::string_view yaml_text(const yaml_char_t* text) {
    return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

/// Whoever folds one long expression with `>` wants its value, not text that ends in a line feed.
bool is_one_expression_line(std::string_view text) {
    return text.rfind("${{") == 0 && text.ends_with("}}\n");
}

/// Records libyaml's events, and works out what the aliases would expand to.
class YamlRecorder {
public:
    explicit YamlRecorder(std::string_view text) : parser_(text), text_size_(text.size()) {}

    /// Throws the fault that ends the reading, and adds the others to `faults`.
    std::vector<YamlEvent> record(std::vector<Fault>& faults) {
        faults_ = &faults;
        while (true) {
            const yaml_event_t& event = parser_.next();
            if (event.type == YAML_STREAM_END_EVENT) {
                return std::move(events_);
            }
            take(event);
        }
    }

private:
    /// A value, as it is with its aliases expanded.
    struct Extent {
        std::uint32_t first_event = 0;
        std::uint64_t start = 0;
        std::uint64_t size = 0;
        std::size_t height = 0;  ///< Levels of lists and maps.
        bool is_complete = false;
    };

    struct OpenValue {
        Extent extent;
        std::string anchor;
    };

    void take(const yaml_event_t& event) {
        using Kind = YamlEvent::Kind;

        if (event.type == YAML_SCALAR_EVENT) {
            take_scalar(event);
        } else if (event.type == YAML_ALIAS_EVENT) {
            take_alias(event);
        } else if (event.type == YAML_SEQUENCE_START_EVENT) {
            open(event, Kind::list, event.data.sequence_start.anchor,
                 event.data.sequence_start.tag);
            require_depth(open_.size(), event);
        } else if (event.type == YAML_MAPPING_START_EVENT) {
            open(event, Kind::map, event.data.mapping_start.anchor, event.data.mapping_start.tag);
            require_depth(open_.size(), event);
        } else if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT) {
            events_.push_back({.kind = Kind::end});
            ++open_.back().extent.height;
            close(event);
        }
    }

    void take_scalar(const yaml_event_t& event) {
        const auto& scalar = event.data.scalar;
        const bool is_plain = scalar.style == YAML_PLAIN_SCALAR_STYLE;
        const bool is_empty_document = open_.empty() && is_plain && scalar.length == 0;
        if (is_empty_document) {
            return;
        }

        open(event, is_plain ? YamlEvent::Kind::plain_scalar : YamlEvent::Kind::quoted_scalar,
             scalar.anchor, scalar.tag);
        events_.back().text.assign(reinterpret_cast<const char*>(scalar.value), scalar.length);
        if (scalar.style == YAML_FOLDED_SCALAR_STYLE &&
            is_one_expression_line(events_.back().text)) {
            events_.back().text.pop_back();
        }
        close(event);
    }

    void take_alias(const yaml_event_t& event) {
        const Extent& target = find_anchor(event);
        added_by_aliases_ += target.size;
        require_size(event);
        require_depth(open_.size() + target.height, event);

        open(event, YamlEvent::Kind::alias, nullptr, nullptr);
        events_.back().target = target.first_event;
        open_.back().extent.height = target.height;
        close(event);
    }

    void open(const yaml_event_t& event, YamlEvent::Kind kind, const yaml_char_t* anchor,
              const yaml_char_t* tag) {
        if (open_.empty() && !events_.empty()) {
            stop(event, "INVALID_YAML", "expected one document, found a second one",
                 "remove the --- above it, or give each document a file of its own");
        }
        if (tag != nullptr) {
            report_tag(event, yaml_text(tag));
        }

        const Extent extent{.first_event = static_cast<std::uint32_t>(events_.size()),
                            .start = event.start_mark.index + added_by_aliases_};
        open_.push_back({.extent = extent, .anchor = std::string(yaml_text(anchor))});
        if (anchor != nullptr) {
            anchors_[open_.back().anchor] = extent;
        }
        events_.push_back({.kind = kind, .position = position_of(event.start_mark)});
    }

    void close(const yaml_event_t& event) {
        auto [extent, anchor] = std::move(open_.back());
        open_.pop_back();
        extent.size = event.end_mark.index + added_by_aliases_ - extent.start;
        extent.is_complete = true;

        // A value inside this one may have taken over the name.
        if (!anchor.empty() && anchors_[anchor].first_event == extent.first_event) {
            anchors_[anchor] = extent;
        }
        if (!open_.empty()) {
            open_.back().extent.height = std::max(open_.back().extent.height, extent.height);
        }
    }

    const Extent& find_anchor(const yaml_event_t& event) const {
        const std::string name(yaml_text(event.data.alias.anchor));
        const auto found = anchors_.find(name);

        if (found == anchors_.end()) {
            stop(event, "INVALID_YAML",
                 fmt::format("no anchor &{} stands before this alias", shortened(name, 80)),
                 unknown_anchor_hint(name));
        }
        if (!found->second.is_complete) {
            stop(event, "INVALID_YAML",
                 fmt::format("the alias *{} lies inside its own anchor", shortened(name, 80)),
                 "a value cannot hold itself");
        }
        return found->second;
    }

    std::string unknown_anchor_hint(std::string_view name) const {
        std::vector<std::string> names;
        names.reserve(anchors_.size());
        for (const auto& [known, extent] : anchors_) {
            names.push_back(known);
        }

        const std::string near_miss = near_miss_hint(name, names);
        return near_miss.empty() ? "text that starts with * needs quotes" : near_miss;
    }

    void require_size(const yaml_event_t& event) const {
        if (text_size_ + added_by_aliases_ > document_size_limit) {
            stop(event, "LIMIT_EXCEEDED",
                 fmt::format("with its aliases expanded, the document is larger than {} MiB",
                             document_size_limit >> 20),
                 "use an axis to repeat work");
        }
    }

    static void require_depth(std::size_t depth, const yaml_event_t& event) {
        if (depth > nesting_limit) {
            stop(event, "LIMIT_EXCEEDED",
                 fmt::format("the document nests more than {} levels deep", nesting_limit),
                 "keep deeply nested data in a file of its own");
        }
    }

    void report_tag(const yaml_event_t& event, std::string_view tag) {
        constexpr std::string_view standard = "tag:yaml.org,2002:";
        const std::string written = tag.starts_with(standard)
                                        ? "!!" + std::string(tag.substr(standard.size()))
                                        : std::string(tag);

        faults_->push_back(fault_at(
            position_of(event.start_mark),
            {.code = "INVALID_YAML",
             .message = fmt::format("a document takes no YAML tags, found {}",
                                    valid_utf8(shortened(written, 80))),
             .hint = "remove the tag; quotes make a value text, also one that starts with !"}));
    }

    [[noreturn]] static void stop(const yaml_event_t& event, std::string code, std::string message,
                                  std::string hint) {
        throw Error(fault_at(
            position_of(event.start_mark),
            {.code = std::move(code), .message = std::move(message), .hint = std::move(hint)}));
    }

    YamlParser parser_;
    std::uint64_t text_size_;
    std::uint64_t added_by_aliases_ = 0;
    std::vector<YamlEvent> events_;
    std::vector<OpenValue> open_;
    std::map<std::string, Extent> anchors_;
    std::vector<Fault>* faults_ = nullptr;
};

}  // namespace

YamlEvents read_yaml_events(std::string_view text) {
    YamlEvents result;
    try {
        result.events = YamlRecorder(text).record(result.faults);
    } catch (const Error& error) {
        result.faults.push_back(error.fault());
    }
    return result;
}

}  // namespace tenon::workflow
