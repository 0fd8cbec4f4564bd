#include "tenon/sdk/protocol.hpp"

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

[[noreturn]] void refuse_recorded(std::string_view recorded, std::string_view cause) {
    throw Error("INVALID_RECORDED_PATH", fmt::format("the recorded path '{}' {}", recorded, cause));
}

/// Walks from `location` down `rest`, one name at a time, so that no link is passed through.
Path descend(Path location, std::string_view rest, std::string_view recorded) {
    for (const std::string_view part : split(rest, '/')) {
        if (!part.empty()) {
            location /= std::string(part);
        }
        const FileStatus status = status_of(location, Links::refuse);
        if (status.type == FileType::link) {
            refuse_recorded(recorded, "passes through a link");
        }
        if (!status.exists()) {
            refuse_recorded(recorded, "is not in this copy of the run");
        }
    }
    return location;
}

}  // namespace

const Path& CheckRequest::output(std::string_view name) const {
    for (const OutputFile& file : outputs) {
        if (file.name == name) {
            return file.location;
        }
    }
    throw Error("OUTPUT_MISSING", fmt::format("there is no output '{}'", name));
}

const Path& CheckRequest::input(std::string_view name) const {
    for (const InputFile& file : inputs) {
        if (file.name == name && file.location) {
            return *file.location;
        }
    }
    throw Error("INPUT_MISSING", fmt::format("there is no input '{}'", name));
}

Path CheckRequest::locate_recorded(std::string_view recorded) const {
    std::string_view inner = recorded;
    if (recorded.starts_with('/')) {
        if (!is_within(recorded, recorded_directory) || recorded == recorded_directory) {
            refuse_recorded(recorded, "lies outside the directory in which the step ran");
        }
        inner.remove_prefix(recorded_directory.size() + 1);
    }
    while (inner.starts_with("./")) {
        inner.remove_prefix(2);
    }
    if (!is_inner_path(inner)) {
        refuse_recorded(recorded, "holds '..' or an empty part");
    }

    for (const OutputFile& file : outputs) {
        if (is_within(inner, file.path)) {
            return descend(file.location, inner.substr(file.path.size()), recorded);
        }
    }
    for (const InputFile& file : inputs) {
        if (file.location && is_within(inner, file.name)) {
            return descend(*file.location, inner.substr(file.name.size()), recorded);
        }
    }
    refuse_recorded(recorded, "is neither an output nor an input of the step");
}

}  // namespace tenon
