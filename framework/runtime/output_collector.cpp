#include "tenon/runtime/output_collector.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cstdio>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/cache/payload.hpp"
#include "tenon/runtime/media_type.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::runtime {
namespace {

constexpr std::string_view index_name = "index.json";

[[noreturn]] void refuse_output(const std::string& name, std::string_view cause, std::string hint) {
    throw Error("OUTPUT_INVALID", fmt::format("the output {} {}", name, cause), std::move(hint));
}

/// The index of outputs/ has the one name that an output cannot keep.
std::string stored_path(const std::string& path, const std::vector<DeclaredOutput>& declared) {
    if (!is_within(path, index_name)) {
        return path;
    }

    std::string other = "_" + std::string(index_name);
    const auto uses_other = [&](const DeclaredOutput& output) {
        return is_within(output.path, other);
    };
    while (std::ranges::any_of(declared, uses_other)) {
        other.insert(0, "_");
    }
    return other + path.substr(index_name.size());
}

Fault missing_output(const Path& work, const DeclaredOutput& output) {
    const Path folder = (work / output.path).parent_path();
    std::vector<std::string> names;
    if (status_of(folder).is_directory()) {
        for (DirectoryEntry& entry : list_directory(folder)) {
            names.push_back(std::move(entry.name));
        }
    }
    return {.code = "OUTPUT_MISSING",
            .message =
                fmt::format("the step did not leave {}, its output '{}'", output.path, output.name),
            .hint = choices_hint(Path(output.path).filename().string(), names, "it left")};
}

}  // namespace

std::vector<evidence::OutputRecord> OutputCollector::collect(
    const std::vector<DeclaredOutput>& declared, const Secrets& secrets) {
    std::vector<evidence::OutputRecord> outputs;
    outputs.reserve(declared.size());
    for (const DeclaredOutput& output : declared) {
        outputs.push_back(survey(output, stored_path(output.path, declared)));
        refuse_secrets(outputs.back(), secrets);
    }

    make_directory(destination_);
    for (const evidence::OutputRecord& output : outputs) {
        if (output.path.find('/') != std::string::npos) {
            make_directories((destination_ / output.path).parent_path());
        }
    }

    // Copies first, while the files that links lead to are still in place.
    for (const bool movable : {false, true}) {
        for (auto& [stored, found] : found_) {
            if (found.is_movable == movable) {
                place(stored, found);
            }
        }
    }

    for (evidence::OutputRecord& output : outputs) {
        static_cast<Content&>(output) = content_at(output.path);
    }
    return outputs;
}

void OutputCollector::undo() {
    for (const auto& [from, to] : std::exchange(moved_, {})) {
        if (std::rename(to.c_str(), from.c_str()) == 0) {
            const mode_t access = status_of(from).executable ? 0777 : 0666;
            ::chmod(from.c_str(), access & ~file_creation_mask());
        }
    }
    remove_tree(destination_);
}

void OutputCollector::discard() {
    moved_.clear();
    remove_tree(destination_);
    for (const auto& [stored, found] : found_) {
        if (!found.is_directory) {
            remove_tree(found.location);
        }
    }
}

evidence::OutputRecord OutputCollector::survey(const DeclaredOutput& output,
                                               const std::string& stored) {
    Path location = work_ / output.path;
    if (!status_of(location, Links::refuse).exists()) {
        throw Error(missing_output(work_, output));
    }

    // A directory on the way may be a link too.
    bool through_link = false;
    if (output.path.find('/') != std::string::npos) {
        const Path parent = follow_link(output.path, location.parent_path());
        through_link = parent != location.parent_path();
        location = parent / location.filename();
    }
    survey_path(output.path, stored, location, through_link);

    evidence::OutputRecord record;
    record.kind = found_.at(stored).is_directory ? ContentKind::directory : ContentKind::file;
    if (output.kind && output.kind != record.kind) {
        refuse_output(output.path,
                      record.kind == ContentKind::file ? "is a file, not a directory"
                                                       : "is a directory, not a file",
                      "");
    }
    record.name = output.name;
    record.path = stored;
    record.declared_path = output.path;
    record.media_type = output.media_type.value_or(media_type_of(output.path, record.kind));
    return record;
}

void OutputCollector::survey_path(const std::string& name, const std::string& stored,
                                  const Path& location, bool through_link) {
    if (find_invalid_utf8(name) != std::string::npos) {
        refuse_output(valid_utf8(name), "has a name that is not UTF-8", "no record could name it");
    }

    const FileStatus status = status_of(location, Links::refuse);
    if (status.type == FileType::link) {
        survey_path(name, stored, follow_link(name, location), true);
    } else if (status.is_file()) {
        found_[stored] = {.location = location, .is_movable = !through_link && status.links == 1};
    } else if (!status.is_directory()) {
        refuse_output(name, "is a pipe, a socket or a device", "only files can be retained");
    } else if (!open_directories_.insert(location).second) {
        refuse_output(name, "is a link to a directory that holds it", "remove the link");
    } else {
        found_[stored] = {.location = location, .is_directory = true};
        for (const DirectoryEntry& entry : list_directory(location)) {
            survey_path(name + '/' + entry.name, stored + '/' + entry.name, location / entry.name,
                        through_link);
        }
        open_directories_.erase(location);
    }
}

Path OutputCollector::follow_link(const std::string& name, const Path& link) const {
    boost::system::error_code broken;
    Path target = boost::filesystem::canonical(link, broken);
    if (broken) {
        refuse_output(name, "is a broken link", "leave the file itself");
    }
    if (!is_within(target.string(), work_.string())) {
        refuse_output(name, "is a link that leaves the step's directory", "copy the file instead");
    }
    return target;
}

void OutputCollector::refuse_secrets(const evidence::OutputRecord& output,
                                     const Secrets& secrets) const {
    if (secrets.empty()) {
        return;
    }

    for (const auto& [stored, found] : found_) {
        if (!is_within(stored, output.path)) {
            continue;
        }
        const std::string* secret = secrets.find_in(stored);
        if (secret == nullptr && !found.is_directory) {
            secret = secrets.find_in_file(found.location);
        }
        if (secret != nullptr) {
            throw Error("SECRET_IN_OUTPUT",
                        fmt::format("the output '{}' holds the secret {}", output.name, *secret),
                        "the output was not retained; keep the secret out of it");
        }
    }
}

void OutputCollector::place(const std::string& stored, Found& found) {
    const Path target = destination_ / stored;
    if (found.is_directory) {
        make_directory(target);
        return;
    }

    File file = File::open(found.location, Links::refuse);
    const Access access = cache::retained_access(file.opened_status().executable);

    // A rename also fails across file systems, and out of a directory that the step made read-only.
    if (found.is_movable && std::rename(found.location.c_str(), target.c_str()) == 0) {
        moved_.emplace_back(found.location, target);
        file.set_access(access);
        found.content = Content::of_file(file);
    } else {
        copy_file(file, target, access);
        found.content = Content::of_path(target);
    }
}

Content OutputCollector::content_at(const std::string& stored) const {
    const Found& top = found_.at(stored);
    if (!top.is_directory) {
        return top.content;
    }

    const std::string prefix = stored + '/';
    std::vector<Member> members;
    for (auto inner = found_.lower_bound(prefix);
         inner != found_.end() && inner->first.starts_with(prefix); ++inner) {
        std::string path = inner->first.substr(prefix.size());
        members.push_back(inner->second.is_directory
                              ? Member{.path = std::move(path), .kind = ContentKind::directory}
                              : inner->second.content.as_member(std::move(path)));
    }
    return Content::of_members(std::move(members));
}

}  // namespace tenon::runtime
