#include "tenon/workflow/expression/file_handle.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "tenon/sdk/number.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::workflow {
namespace {

constexpr std::size_t longest_value_shown = 80;

}  // namespace

// After the mark comes the path, and for an output a zero byte, the producer, a colon and its name.

FileHandle FileHandle::from(const json::value& handle) {
    const std::string_view text = std::string_view(handle.get_string()).substr(1);
    const std::size_t path_end = text.find('\0');

    FileHandle file{.path = std::string(text.substr(0, path_end))};
    if (path_end != std::string_view::npos) {
        const auto number = std::from_chars(text.begin() + path_end + 1, text.end(), file.producer);
        file.output.assign(number.ptr + 1, text.end());
    }
    return file;
}

json::value FileHandle::to_value() const {
    std::string text = registry::file_mark + path;
    if (!is_source()) {
        text += '\0';
        text += fmt::format("{}:{}", producer, output);
    }
    return json::string(text);
}

std::string_view FileHandle::name() const {
    return std::string_view(path).substr(path.rfind('/') + 1);
}

std::string_view FileHandle::stem() const {
    const std::size_t dot = name().rfind('.');
    return dot == 0 ? name() : name().substr(0, dot);
}

bool is_text(const json::value& value) {
    return value.is_string() && !registry::is_file_handle(value) && !registry::is_unknown(value);
}

bool holds_file(const json::value& value) {
    if (const json::array* items = value.if_array()) {
        return std::ranges::any_of(*items, holds_file);
    }
    if (const json::object* members = value.if_object()) {
        return std::ranges::any_of(*members, holds_file,
                                   [](const auto& member) -> auto& { return member.value(); });
    }
    return registry::is_file_handle(value);
}

json::value with_files_named(json::value value,
                             const std::function<std::string(const FileHandle&)>& name) {
    if (registry::is_file_handle(value)) {
        return json::string(name(FileHandle::from(value)));
    }

    if (json::array* items = value.if_array()) {
        for (json::value& item : *items) {
            item = with_files_named(std::move(item), name);
        }
    } else if (json::object* members = value.if_object()) {
        for (json::key_value_pair& member : *members) {
            member.value() = with_files_named(std::move(member.value()), name);
        }
    }
    return value;
}

std::string_view kind_of(const json::value& value) {
    return registry::is_file_handle(value) ? "a file" : kind_name(value);
}

std::string shown(const json::value& value) {
    if (registry::is_file_handle(value)) {
        return "the file " + FileHandle::from(value).path;
    }
    if (value.is_string()) {
        return fmt::format("'{}'", shortened(value.get_string(), longest_value_shown));
    }
    if (holds_file(value)) {
        return std::string(kind_name(value));
    }
    return shortened(compact_json(value), longest_value_shown);
}

}  // namespace tenon::workflow
