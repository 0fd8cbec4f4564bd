#include "tenon/host/promote/delivery.hpp"

#include <unistd.h>

#include <algorithm>

#include <fmt/format.h>

#include "tenon/host/sealed_run.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/parallel.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::host {
namespace {

Fault in_the_way(const Path& path, std::string_view problem, std::string hint) {
    return {.code = "DESTINATION_EXISTS",
            .message = fmt::format("{} {}", path.string(), problem),
            .hint = std::move(hint),
            .path = path.string()};
}

/// An export has left its cache behind.
std::optional<Path> cache_of(const VerifiedRun& run) {
    if (run.is_export || run.manifest.cache_dir.empty()) {
        return std::nullopt;
    }
    return resolved_path(run.directory.parent_path() / run.manifest.cache_dir);
}

/// Always the same, so that the next call finds what a kill has left. Calls on one run take turns.
Path draft_of(const Path& target, const Path& run) {
    constexpr std::size_t digits = 16;

    const Digest digest = Digest::of(run.string() + '/' + target.filename().string());
    return target.parent_path() / (".tmp-" + digest.hex().substr(0, digits));
}

}  // namespace

Delivery::Delivery(const VerifiedRun& run, Path base, bool force)
    : run_(run.directory), base_(std::move(base)), force_(force), reserved_(cache_of(run)) {}

void Delivery::add(const evidence::IndexedOutput& output, const std::string& path) {
    const std::size_t number = wanting_.size();
    wanting_.push_back(false);

    const auto add_member = [&](const Path& source, const Path& target, const Member& member) {
        reserved_.require_outside(target);
        if (member.kind == ContentKind::directory) {
            add_directory(target, number);
        } else {
            add_directory(target.parent_path(), number);
            files_.push_back({.output = number,
                              .source = source,
                              .target = target,
                              .draft = draft_of(target, run_),
                              .member = member});
        }
    };

    Member whole = output.as_member({});
    whole.kind = output.kind;
    add_member(run_ / output.path, base_ / path, whole);

    if (output.kind == ContentKind::directory) {
        for (const Member& member : output.members) {
            add_member(run_ / output.path / member.path, base_ / path / member.path, member);
        }
    }
}

void Delivery::add_directory(const Path& directory, std::size_t output) {
    if (directory.size() > base_.size() &&
        directories_.emplace(directory.string(), output).second) {
        add_directory(directory.parent_path(), output);
    }
}

void Delivery::survey() {
    // First and apart, so that no file is looked at through a link.
    std::vector<Fault> faults;
    survey_directories(faults);
    if (!faults.empty()) {
        throw Error(std::move(faults));
    }

    parallel_for(files_.size(), allowed_cpus(),
                 [&](std::size_t index) { files_[index].found = look_at(files_[index]); });

    for (const Item& file : files_) {
        if (file.found == Found::other_thing) {
            faults.push_back(in_the_way(file.target, "exists, and is not a file",
                                        "to copy into a directory, end DEST with a slash"));
        } else if (file.found == Found::other_file && !force_) {
            faults.push_back(in_the_way(file.target, "exists, and differs from the output",
                                        "--force replaces it"));
        }
        if (file.found != Found::the_same) {
            wanting_[file.output] = true;
        }
    }
    if (!faults.empty()) {
        throw Error(std::move(faults));
    }
}

void Delivery::survey_directories(std::vector<Fault>& faults) {
    const auto survey_one = [&](const Path& directory) {
        const FileType type = status_of(directory, Links::refuse).type;
        if (type == FileType::link) {
            faults.push_back(in_the_way(directory, "is a link, where a directory is needed",
                                        "only the directories that DEST names before its last name "
                                        "and its first field may be links"));
        } else if (type != FileType::directory && type != FileType::missing) {
            faults.push_back(in_the_way(directory, "exists, and is not a directory", {}));
        }
        return type;
    };

    survey_one(base_);
    for (const auto& [directory, output] : directories_) {
        if (survey_one(directory) == FileType::missing) {
            wanting_[output] = true;
        }
    }
}

Delivery::Found Delivery::look_at(const Item& file) {
    const FileStatus status = status_of(file.target, Links::refuse);
    if (!status.exists()) {
        return Found::nothing;
    }
    if (!status.is_file()) {
        // A link is replaced, and never written through.
        return status.type == FileType::link ? Found::other_file : Found::other_thing;
    }

    // Some file systems show every file as executable, so only a lost bit is a difference.
    const bool is_same = status.identity.size == file.member.size &&
                         (status.executable || !file.member.executable) &&
                         Content::of_path(file.target).sha256 == file.member.sha256;
    return is_same ? Found::the_same : Found::other_file;
}

void Delivery::copy() {
    make_directories(base_);
    for (const auto& [directory, output] : directories_) {
        make_directory(directory);
    }

    try {
        for_each_file(write_draft);

        // Otherwise power loss could leave a name on an empty file, which would then be in the way.
        sync_file_system(base_);
        for_each_file(name_draft);
    } catch (const Error&) {
        for_each_file([](const Item& file) { ::unlink(file.draft.c_str()); });
        throw;
    }

    // Also after copying nothing, since an earlier call may have been killed just before this.
    sync_file_system(base_);
}

void Delivery::for_each_file(void (*work)(const Item&)) const {
    parallel_for(files_.size(), allowed_cpus(), [&](std::size_t index) { work(files_[index]); });
}

void Delivery::write_draft(const Item& file) {
    // What a kill has left.
    ::unlink(file.draft.c_str());

    if (file.found != Found::the_same) {
        File copy = File::create(
            file.draft, file.member.executable ? Access::writable_executable : Access::writable);
        File source = File::open(file.source, Links::refuse);
        read_verified_bytes(source, file.member.sha256,
                            [&](std::string_view block) { copy.write(block); });
        copy.close();
    }
}

void Delivery::name_draft(const Item& file) {
    if (file.found == Found::the_same) {
        return;
    }

    // Unlike a rename, a link fails if somebody has made the file since the survey.
    if (file.found == Found::nothing && try_link(file.draft, file.target)) {
        remove_tree(file.draft);
    } else {
        rename_path(file.draft, file.target);
    }
}

}  // namespace tenon::host
