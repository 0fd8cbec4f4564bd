#include "tenon/workflow/model/staging.hpp"

#include <algorithm>
#include <cctype>
#include <climits>

#include <fmt/format.h>

#include "tenon/sdk/text.hpp"
#include "tenon/workflow/expression/file_handle.hpp"

namespace tenon::workflow {
namespace {

constexpr std::size_t longest_plain_name = 100;

bool is_plain_in_name(unsigned char character) {
    return std::isalnum(character) != 0 || character == '_' || character == '.' || character == '-';
}

/// Safe in a command line or a deck with no quoting.
bool is_plain_name(std::string_view name) {
    return !name.empty() && name.size() <= longest_plain_name && name.front() != '-' &&
           name.front() != '.' && std::ranges::all_of(name, is_plain_in_name);
}

/// A file that a field names, before it has a staged name.
struct NamedFile {
    FileHandle handle;
    bool retain = true;
    bool is_regular = false;  ///< Known not to be a directory.

    std::string own_name() const {
        return is_inner_path(handle.name()) ? std::string(handle.name()) : "directory";
    }
};

class Stager {
public:
    Stager(Origin origin, const FindSource& find_source, FaultList& faults)
        : origin_(origin), find_source_(find_source), faults_(faults) {}

    void stage_map(json::value& field, const std::string& pointer) {
        json::object names;
        if (registry::is_unknown(field)) {
            files_.unknown_names.emplace_back("files");
        } else if (!field.is_object()) {
            noting(pointer, [&] { refuse_kind("a map of names to files", field); });
        } else {
            for (const json::key_value_pair& member : field.get_object()) {
                if (!member.value().is_null()) {
                    stage_entry(member.key(), member.value(), pointer + pointer_step(member.key()));
                    names[member.key()] = member.key();
                }
            }
        }
        field = std::move(names);
    }

    void stage_field(json::value& field, const std::string& pointer) {
        if (has_unknown_part(field)) {
            field = files_.unknown_names.emplace_back(free_name(pointer, ""));
            names_.emplace(files_.unknown_names.back(), false);
        } else if (!field.is_null()) {
            const json::value given = std::exchange(field, "file");
            noting(pointer, [&] { field = stage_single(read_file(given, pointer), pointer); });
        }
    }

    StagedFiles take() { return std::move(files_); }

private:
    template <class Work>
    void noting(const std::string& pointer, const Work& work) {
        try {
            work();
        } catch (const Error& error) {
            Fault fault = error.fault();
            fault.pointer = pointer;
            faults_.add(origin_.placed(std::move(fault)));
        }
    }

    [[noreturn]] static void refuse_kind(std::string_view expected, const json::value& found) {
        throw Error("WRONG_TYPE", fmt::format("expected {}, not {}", expected, kind_of(found)),
                    "a file is a path from the document, or an expression such as "
                    "${{ nodes.name.outputs.name }}");
    }

    static bool has_unknown_part(const json::value& value) {
        const auto is_unknown = [](const auto& member) {
            return registry::is_unknown(member.value());
        };
        return registry::is_unknown(value) ||
               (value.is_object() && std::ranges::any_of(value.get_object(), is_unknown));
    }

    NamedFile read_file(const json::value& value, const std::string& pointer) const {
        if (registry::is_file_handle(value)) {
            return {FileHandle::from(value)};
        }
        if (value.is_string()) {
            const Source& source = find_source_(pointer, value.get_string());
            return {.handle = {.path = source.path}, .is_regular = source.type == FileType::file};
        }
        if (!value.is_object() || !value.get_object().contains("path")) {
            refuse_kind("a file", value);
        }

        NamedFile file = read_file(value.at("path"), pointer + "/path");
        const json::value* retain = value.get_object().if_contains("retain");
        file.retain = retain == nullptr || *retain != false;
        if (!file.retain && !file.handle.is_source()) {
            throw Error("INVALID_VALUE", "only a source can have `retain: false`",
                        "the output of a node is always retained; name it without `path`");
        }
        return file;
    }

    void stage_entry(const std::string& name, const json::value& value,
                     const std::string& pointer) {
        noting(pointer, [&] {
            if (value.is_array()) {
                claim(name, false);
                stage_list(name, value.get_array(), pointer);
            } else if (has_unknown_part(value)) {
                claim(name, false);
                files_.unknown_names.push_back(name);
            } else {
                add(name, read_file(value, pointer));
            }
        });
    }

    void stage_list(const std::string& directory, const json::array& items,
                    const std::string& pointer) {
        const std::size_t inputs_before = files_.inputs.size();
        const std::size_t width = std::to_string(items.size()).size();

        for (std::size_t index = 0; index < items.size(); ++index) {
            const json::value& item = items[index];
            const std::string item_pointer = fmt::format("{}/{}", pointer, index);
            if (has_unknown_part(item)) {
                files_.unknown_names.push_back(fmt::format("{}/{}", directory, index + 1));
            } else if (item.is_object()) {
                noting(item_pointer,
                       [&] { stage_named(directory, item.get_object(), item_pointer); });
            } else if (!item.is_null()) {
                noting(item_pointer, [&] {
                    const NamedFile file = read_file(item, item_pointer);
                    add(fmt::format("{}/{:0{}}-{}", directory, index + 1, width, file.own_name()),
                        file);
                });
            }
        }

        if (files_.inputs.size() == inputs_before) {
            files_.directories.push_back(directory);
        }
    }

    void stage_named(const std::string& directory, const json::object& item,
                     const std::string& pointer) {
        const json::value* name = item.if_contains("name");
        const json::value* file = item.if_contains("file");
        if (name == nullptr || file == nullptr || !is_text(*name)) {
            refuse_kind("a file or {name, file}", item);
        }
        if (!file->is_null()) {
            add(directory + '/' + std::string(name->get_string()),
                read_file(*file, pointer + "/file"));
        }
    }

    std::string stage_single(const NamedFile& file, const std::string& pointer) {
        const std::string own_name = file.own_name();
        if (!is_plain_name(own_name) || is_taken(own_name)) {
            const auto staged = std::ranges::find(files_.inputs, own_name, &Input::name);
            const bool is_same = is_plain_name(own_name) && staged != files_.inputs.end() &&
                                 *staged == input_for(own_name, file);
            return is_same ? own_name : add(free_name(pointer, own_name), file);
        }
        return add(own_name, file);
    }

    /// A name made from the field's, with the extension of the file's own.
    std::string free_name(const std::string& pointer, const std::string& own_name) const {
        std::string stem = pointer.substr(1, longest_plain_name);
        std::ranges::replace_if(stem, std::not_fn(is_plain_in_name), '_');
        std::string extension = Path(own_name).extension().string();
        if (!is_plain_name("x" + extension)) {
            extension.clear();
        }

        std::string name = stem + extension;
        for (int number = 2; is_taken(name); ++number) {
            name = fmt::format("{}-{}{}", stem, number, extension);
        }
        return name;
    }

    bool has_names_below(const std::string& name) const {
        const auto below = names_.lower_bound(name + '/');
        return below != names_.end() && is_within(below->first, name);
    }

    bool is_taken(const std::string& name) const {
        return names_.contains(name) || has_names_below(name);
    }

    void claim(const std::string& name, bool is_regular) {
        const auto too_long = [](std::string_view part) { return part.size() > NAME_MAX; };
        if (!is_inner_path(name) ||
            (name.size() > NAME_MAX && std::ranges::any_of(split(name, '/'), too_long))) {
            throw Error("INVALID_VALUE",
                        fmt::format("'{}' cannot be a name in the step's directory", name),
                        "use a relative path with no '.' or '..' part, and none over 255 bytes");
        }

        bool clashes = is_regular && has_names_below(name);
        for (std::size_t at = name.find('/'); at != std::string::npos;
             at = name.find('/', at + 1)) {
            const auto parent = names_.find(std::string_view(name).substr(0, at));
            clashes = clashes || (parent != names_.end() && parent->second);
        }
        if (clashes || !names_.emplace(name, is_regular).second) {
            throw Error("DUPLICATE_VALUE",
                        fmt::format("the name '{}' clashes with that of another file", name),
                        "give each file a name of its own, and put none inside another file");
        }
    }

    static Input input_for(const std::string& name, const NamedFile& file) {
        return {.name = name,
                .source = file.handle.is_source() ? file.handle.path : "",
                .retain = file.retain,
                .producer = file.handle.producer,
                .output = file.handle.output};
    }

    std::string add(const std::string& name, const NamedFile& file) {
        claim(name, file.is_regular);
        files_.inputs.push_back(input_for(name, file));
        return name;
    }

    Origin origin_;
    const FindSource& find_source_;
    FaultList& faults_;
    StagedFiles files_;
    std::map<std::string, bool, std::less<>> names_;  ///< Name -> whether it is a regular file.
};

}  // namespace

StagedFiles stage_files(json::value& parameters, const std::vector<registry::MarkedField>& marked,
                        Origin origin, const FindSource& find_source, FaultList& faults) {
    Stager stager(origin, find_source, faults);

    // The user chose the names in `files`, so those come first.
    for (const registry::FieldMark mark : {registry::FieldMark::files, registry::FieldMark::file}) {
        for (const registry::MarkedField& field : marked) {
            boost::system::error_code absent;
            json::value* value =
                field.mark == mark ? parameters.find_pointer(field.pointer, absent) : nullptr;
            if (value != nullptr && mark == registry::FieldMark::files) {
                stager.stage_map(*value, field.pointer);
            } else if (value != nullptr) {
                stager.stage_field(*value, field.pointer);
            }
        }
    }
    return stager.take();
}

}  // namespace tenon::workflow
