#include "tenon/runtime/staging.hpp"

#include <algorithm>
#include <cstdio>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/directory.hpp"

namespace tenon::runtime {
namespace {

void copy_writable(const Path& from, const Path& to) {
    File original = File::open(from, Links::refuse);
    const bool executable = original.opened_status().executable;
    copy_file(original, to, executable ? Access::writable_executable : Access::writable);
}

void copy_writable_directory(const Path& from, const Path& to) {
    make_directory(to);
    for (const DirectoryEntry& entry : list_below(from)) {
        if (entry.type == FileType::directory) {
            make_directory(to / entry.name);
        } else if (entry.type == FileType::link) {
            boost::filesystem::copy_symlink(from / entry.name, to / entry.name);
        } else if (entry.type == FileType::file) {
            copy_writable(from / entry.name, to / entry.name);
        }
    }
}

/// The step would write its output through the link, into the user's own file.
void refuse_outputs_within(const JobInput& in_place, const Plan& plan) {
    for (const DeclaredOutput& output : plan.outputs) {
        if (is_within(output.path, in_place.name)) {
            throw Error(
                "INVALID_VALUE",
                fmt::format("the output {} would be written into {}, which is used in place",
                            output.path, *in_place.source),
                "stage the source under another name, or remove `retain: false`");
        }
    }
}

}  // namespace

Path prepare_place(const Path& directory, const std::string& name) {
    for (std::size_t slash = name.find('/'); slash != std::string::npos;
         slash = name.find('/', slash + 1)) {
        const std::string parent = name.substr(0, slash);
        if (!make_directory(directory / parent) &&
            !status_of(directory / parent, Links::refuse).is_directory()) {
            throw Error(
                "INVALID_VALUE",
                fmt::format("cannot stage {}: {} is a file or is used in place", name, parent),
                "stage it under another name");
        }
    }

    Path place = directory / name;
    if (name.find('/') != std::string::npos) {
        remove_tree(place);
    }
    return place;
}

void stage(const Path& directory, const AttemptJob& job, const Plan& plan) {
    // By name, so that a directory comes before what goes into it.
    std::vector<const JobInput*> inputs;
    inputs.reserve(job.inputs.size());
    for (const JobInput& input : job.inputs) {
        inputs.push_back(&input);
    }
    std::ranges::sort(inputs, {}, &JobInput::name);

    // The files of a long list share a folder, in which nothing can be in their way.
    bool has_staged_directory = false;
    Path last_folder;

    for (const JobInput* input : inputs) {
        const Path place = directory / input->name;
        if (has_staged_directory || place.parent_path() != last_folder) {
            prepare_place(directory, input->name);
            last_folder = place.parent_path();
        }

        if (input->in_place) {
            refuse_outputs_within(*input, plan);
            boost::filesystem::create_symlink(*input->location, place);
        } else if (status_of(*input->location, Links::refuse).is_directory()) {
            copy_writable_directory(*input->location, place);
            has_staged_directory = true;
        } else {
            copy_writable(*input->location, place);
        }
    }

    for (const std::string& name : job.directories) {
        make_directory(prepare_place(directory, name));
    }
    for (const auto& [name, text] : plan.files) {
        write_new_file(prepare_place(directory, name), text);
    }
}

void move_directory(const Path& from, const Path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) {
        copy_writable_directory(from, to);
        remove_tree(from);
    }
}

}  // namespace tenon::runtime
