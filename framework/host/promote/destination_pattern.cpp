#include "tenon/host/promote/destination_pattern.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "tenon/host/reserved_places.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/workflow/expression/file_handle.hpp"
#include "tenon/workflow/expression/formatting.hpp"

namespace tenon::host {
namespace {

constexpr std::size_t longest_file_name = 255;

[[noreturn]] void refuse_destination(std::string_view problem, std::string hint = {}) {
    throw Error("BAD_USAGE", fmt::format("DEST: {}", problem), std::move(hint));
}

[[noreturn]] void refuse_name(const evidence::IndexedOutput& output, std::string_view problem,
                              std::string hint = {}) {
    throw Error(Fault{.code = "UNSAFE_DESTINATION",
                      .message = fmt::format("the case '{}' {}", output.node_id, problem),
                      .hint = std::move(hint),
                      .node = output.node_id});
}

std::vector<std::string> keys_with_prefix(const json::object& map, std::string_view prefix) {
    std::vector<std::string> keys;
    for (const json::key_value_pair& member : map) {
        keys.push_back(fmt::format("{}{}", prefix, std::string_view(member.key())));
    }
    return keys;
}

/// A file is recorded as its path, so any text has the fields of a file.
json::value part_of_path(const json::string& path, std::string_view part, std::string_view field) {
    const workflow::FileHandle file{.path = std::string(path)};
    if (part != "name" && part != "stem") {
        refuse_destination(fmt::format("there is no {{{}}}", field), "a file has .name and .stem");
    }
    return json::string(part == "name" ? file.name() : file.stem());
}

/// `rest` is the end of `field`. A key may hold dots itself, so the longest that fits is taken.
json::value value_of_field(const json::object& map, std::string_view rest, std::string_view field) {
    std::string_view key = rest;
    while (!map.contains(key) && key.find('.') != std::string_view::npos) {
        key = key.substr(0, key.rfind('.'));
    }

    const json::value* value = map.if_contains(key);
    if (value == nullptr) {
        const std::vector<std::string> known =
            keys_with_prefix(map, field.substr(0, field.size() - rest.size()));
        refuse_destination(fmt::format("the node does not vary over {{{}}}", field),
                           known.empty() ? "it has no axes; {{ and }} stand for braces"
                                         : choices_hint(field, known, "it has"));
    }
    if (key.size() == rest.size()) {
        return *value;
    }

    rest.remove_prefix(key.size() + 1);
    if (value->is_string()) {
        return part_of_path(value->get_string(), rest, field);
    }
    if (!value->is_object()) {
        refuse_destination(
            fmt::format("there is no {{{}}}: '{}' is {}", field, key, kind_name(*value)));
    }
    return value_of_field(value->get_object(), rest, field);
}

std::string field_text(const evidence::IndexedOutput& output, const std::string& name,
                       const std::string& style) {
    const json::value value = value_of_field(output.case_, name, name);
    if (value.is_object()) {
        refuse_destination(
            fmt::format("{{{}}} is a map, not one value", name),
            choices_hint("", keys_with_prefix(value.get_object(), name + '.'), "it has"));
    }
    if (value.is_array() || value.is_null()) {
        refuse_name(output, fmt::format("has {} for {{{}}}", kind_name(value), name));
    }

    std::string text;
    try {
        const workflow::Value given = workflow::Value::view(value);
        text = workflow::format_values('{' + style + '}', {&given, 1});
    } catch (const Error& error) {
        refuse_destination(fmt::format("{{{}{}}}: {}", name, style, error.what()));
    }

    const auto is_unfit = [](unsigned char c) { return c == '/' || c < 0x20 || c == 0x7F; };
    if (std::ranges::any_of(text, is_unfit)) {
        refuse_name(
            output,
            fmt::format("has {} for {{{}}}, and a name cannot hold a slash or a control character",
                        workflow::shown(value), name),
            fmt::format("for a file, use {{{0}.name}} or {{{0}.stem}}", name));
    }
    return text;
}

}  // namespace

DestinationPattern::DestinationPattern(std::string_view text) {
    if (text.empty()) {
        refuse_destination("it is empty");
    }

    parse(text);
    split_off_base();

    if (find_invalid_utf8(base_.string() + std::string(text)) != std::string_view::npos) {
        refuse_destination("the path is not UTF-8, so it could not be recorded");
    }
}

void DestinationPattern::parse(std::string_view text) {
    while (!text.empty()) {
        const bool is_doubled = text.starts_with("{{") || text.starts_with("}}");
        if (is_doubled || (text.front() != '{' && text.front() != '}')) {
            text_after_ += text.front();
            text.remove_prefix(is_doubled ? 2 : 1);
            continue;
        }

        const std::size_t end = text.find('}');
        if (end == 0 || end == std::string_view::npos) {
            refuse_destination("a brace has no partner", "{{ and }} stand for braces");
        }

        const std::string_view field = text.substr(1, end - 1);
        const std::string_view name = field.substr(0, field.find(':'));
        fields_.push_back({std::exchange(text_after_, {}), std::string(name),
                           std::string(field.substr(name.size()))});
        text.remove_prefix(end + 1);
    }
}

void DestinationPattern::split_off_base() {
    const std::string_view last_name = split(text_after_, '/').back();
    if (!has_fields() && (last_name == "." || last_name == "..")) {
        text_after_ += '/';
    }
    takes_own_name_ = text_after_.ends_with('/');

    std::string& start = has_fields() ? fields_.front().text_before : text_after_;
    const std::size_t length = start.rfind('/') + 1;
    base_ = resolved_destination(length == 0 ? "." : start.substr(0, length));
    base_.remove_trailing_separator();
    base_ = base_.empty() ? "/" : base_;
    start.erase(0, length);

    std::string sample;
    for (const Field& field : fields_) {
        sample += field.text_before + 'x';
    }
    if (!is_inner_path(sample + text_after_ + (takes_own_name_ ? "x" : ""))) {
        refuse_destination("after its first field it has '.', '..' or an empty name");
    }
}

std::string DestinationPattern::path_for(const evidence::IndexedOutput& output,
                                         const std::string& own_name) const {
    std::string path;
    for (const Field& field : fields_) {
        path += field.text_before + field_text(output, field.name, field.style);
    }
    path += text_after_;
    path += takes_own_name_ ? own_name : "";

    if (!is_inner_path(path)) {
        refuse_name(output, fmt::format("gives '{}', which has '.', '..' or an empty name", path));
    }
    for (const std::string_view name : split(path, '/')) {
        if (name.size() > longest_file_name) {
            refuse_name(output, fmt::format("gives a name of more than {} bytes: {}",
                                            longest_file_name, shortened(name, 60)));
        }
    }
    return path;
}

}  // namespace tenon::host
