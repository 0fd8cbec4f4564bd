#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tenon/registry/placeholder.hpp"
#include "tenon/workflow/step.hpp"

namespace tenon::workflow {

/// A file as a value of an expression: a source, or the output of a case.
struct FileHandle {
    /// Of a source, its path from the top document's folder. Of an output, its declared path.
    std::string path;

    VertexId producer = 0;
    std::string output;  ///< Empty for a source.

    /// `registry::is_file_handle` must hold.
    static FileHandle from(const json::value& handle);

    json::value to_value() const;

    bool is_source() const { return output.empty(); }

    /// The last part of the path.
    std::string_view name() const;

    /// The name without its last extension.
    std::string_view stem() const;
};

/// Whether the value is text, and neither a file nor an unknown.
bool is_text(const json::value& value);

/// Whether the value is a file or has one inside.
bool holds_file(const json::value& value);

/// The value with each file in it replaced by the text that `name` gives for it.
json::value with_files_named(json::value value,
                             const std::function<std::string(const FileHandle&)>& name);

/// `kind_name` that knows files.
std::string_view kind_of(const json::value& value);

/// A value as a message shows it, on one line and cut if long.
std::string shown(const json::value& value);

}  // namespace tenon::workflow
