#include "tenon/runtime/observe/read_recorder.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/cache/volatile_paths.hpp"
#include "tenon/runtime/observe/path_rules.hpp"
#include "tenon/runtime/secrets.hpp"

namespace tenon::runtime {
namespace {

using evidence::FactKind;

constexpr std::size_t most_paths_kept_inside = 1000;

bool has_parent_step(std::string_view path) {
    return path.find("/../") != std::string_view::npos || path.ends_with("/..");
}

/// Whether a call that is about to write to the path can succeed, as far as can be told.
bool may_write(Use use, const std::string& path, bool exists) {
    if (exists) {
        return use != Use::create && use != Use::make_directory && use != Use::make_link;
    }
    return ::access(Path(path).parent_path().c_str(), W_OK) == 0;
}

}  // namespace

ReadRecorder::ReadRecorder(const AttemptJob& job, const Path& work, const Path& private_directory)
    : job_(job),
      work_(work.string()),
      own_directories_{job.work_root.string(), private_directory.string(),
                       job.run_directory.string()},
      surroundings_({.folder = job.folder}, {}, memo_) {
    for (const std::string& directory : surroundings_.search_path()) {
        search_directories_.insert(tidy_path(directory));
    }
}

FileType ReadRecorder::note(Use use, std::string_view absolute_path) {
    std::string path = tidy_path(absolute_path);

    // A path that starts inside may lead out, by ".." or through a link that the step has made.
    const bool follows = use != Use::probe_link && use != Use::read_link && !is_write(use);
    const bool may_climb_out =
        has_parent_step(path) && (is_own(path) || lies_in_any(path, made_.directories()));
    if (may_climb_out || (made_links_ && follows && is_own(path))) {
        path = follow_own_links(std::move(path));
    }
    made_links_ = made_links_ || use == Use::make_link;

    if (is_own(path)) {
        return note_inside(use, path);
    }
    if (is_bytecode_path(path)) {
        bytecode_.insert(std::move(path));
        return FileType::missing;
    }

    // PYTHONPYCACHEPREFIX keeps bytecode in a tree of its own.
    if (path.ends_with(".pyc")) {
        bytecode_.insert(path);
    }
    return is_ignored(use, path) ? FileType::missing : note_outside(use, path);
}

/// Resolves links only for as long as the path stays the step's own. A link outside is the user's,
/// and must be followed again when the read is checked.
std::string ReadRecorder::follow_own_links(std::string path) const {
    constexpr int most_links = 40;

    int links = 0;
    for (std::size_t end = 0; end < path.size() && links < most_links;) {
        const std::size_t start = end;
        end = std::min(path.find('/', start + 1), path.size());
        const std::string parent = path.substr(0, start);
        const std::string here = path.substr(0, end);
        const bool on_the_way_in = std::ranges::any_of(
            own_directories_, [&](const std::string& own) { return is_within(own, parent + '/'); });

        std::optional<std::string> replacement;
        if (here.ends_with("/..") &&
            (is_own(parent) || on_the_way_in || made_.directories().contains(parent))) {
            replacement = Path(parent).parent_path().string();
        } else if (is_own(here)) {
            boost::system::error_code not_a_link;
            const Path target = boost::filesystem::read_symlink(here, not_a_link);
            if (!not_a_link) {
                replacement =
                    target.is_absolute() ? target.string() : parent + '/' + target.string();
                ++links;
            }
        }

        if (replacement) {
            path = tidy_path(*replacement + path.substr(end));
            end = 0;
        }
    }
    return path;
}

bool ReadRecorder::is_own(std::string_view path) const {
    const auto holds_path = [&](const std::string& own) { return is_within(path, own); };
    return std::ranges::any_of(own_directories_, holds_path) || made_.holds(path);
}

bool ReadRecorder::is_ignored(Use use, const std::string& path) const {
    // Resolving any path examines the directories above it, and a project may move.
    const auto is_above = [&](const std::string& inner) { return is_within(inner, path); };
    if (only_examines(use) &&
        (is_above(job_.folder.string()) || std::ranges::any_of(own_directories_, is_above))) {
        return true;
    }

    // Some version managers put a directory of /run on PATH, and a search must be seen whole.
    return cache::is_volatile_system_path(path) &&
           surroundings_.subject_of(path).starts_with('/') &&
           !search_directories_.contains(Path(path).parent_path().string());
}

FileType ReadRecorder::note_inside(Use use, const std::string& path) {
    if (made_.holds(path)) {
        // A sighting here is from before the step made the place.
        if (sightings_.contains(path)) {
            made_.add_sought(path);
        }
        made_.note(use, path);
    } else if (!is_within(path, work_) && (is_within(path, job_.work_root.string()) ||
                                           is_within(path, job_.run_directory.string()))) {
        note_in_run(use, path);
    }
    if (use == Use::execute && programs_inside_.insert(path).second) {
        note_interpreter(path);
    }
    if (!is_write(use) && asked_for_inside_.size() < most_paths_kept_inside) {
        asked_for_inside_.insert(path);
    }
    return !only_examines(use) && has_type(path, S_IFIFO) ? FileType::other : FileType::missing;
}

/// What another step left there is in no key, and will not be there to check in a later run.
void ReadRecorder::note_in_run(Use use, const std::string& path) {
    const bool is_file = has_type(path, S_IFREG);
    const bool may_make_it = (is_write(use) && use != Use::remove) || use == Use::read_or_create;

    if (use == Use::replace || (may_make_it && !is_present(path))) {
        made_in_run_.insert(path);
    } else if (is_file && use != Use::remove && !lies_in_any(path, made_in_run_)) {
        doubt(fmt::format("it used {}, which is not among its `files`",
                          Path(path).lexically_relative(work_).string()));
    }
}

FileType ReadRecorder::note_outside(Use use, const std::string& path) {
    Sighting& sighting = sight(path);
    const FileType type = sighting.status.type;

    // The kernel reports an open or current directory by its real path, which hides how the step
    // got there.
    if (type == FileType::directory && !is_write(use) && use != Use::list) {
        note_links_on_the_way(path);
    }

    if (is_write(use) || (use == Use::read_or_create && !is_present(path))) {
        note_write(use, path, sighting);
    } else if (use == Use::list) {
        if (!sighting.listing) {
            sighting.listing = surroundings_.answer(FactKind::listing, path);
        }
    } else if (use == Use::read_link || use == Use::probe_link) {
        if (!sighting.link && has_type(path, S_IFLNK, AT_SYMLINK_NOFOLLOW)) {
            sighting.link = surroundings_.answer(FactKind::link, path);
        }
        sighting.probed = sighting.probed || use == Use::probe_link || !sighting.status.exists();
    } else if (only_examines(use)) {
        sighting.probed = true;
    } else {
        note_read(path, sighting);
        if (use == Use::execute && !std::exchange(sighting.executed, true)) {
            note_interpreter(path);
        }
    }
    return type;
}

void ReadRecorder::note_write(Use use, const std::string& path, Sighting& sighting) {
    const bool exists = is_present(path);
    if (!may_write(use, path, exists) || sighting.status.type == FileType::other) {
        return;
    }
    written_outside_ = true;

    // What the step read before it wrote stays a read, and is then found to have changed.
    const bool was_there_at_first = sighting.status.exists();
    if (use == Use::remove || (sighting.read && was_there_at_first)) {
        return;
    }

    if (use == Use::make_directory) {
        made_.add_directory(path);
    } else if (!exists || use == Use::replace) {
        made_.add(path);
    } else if (sighting.status.is_file()) {
        sizes_before_appending_.try_emplace(path, sighting.status.identity.size);
    }
    if (!was_there_at_first && (sighting.probed || sighting.read)) {
        made_.add_sought(path);
    }
    sightings_.erase(path);
}

void ReadRecorder::note_read(const std::string& path, Sighting& sighting) {
    // It would be recorded as missing, though its bytes are now read.
    const bool was_missed = !sighting.status.exists() && (sighting.probed || sighting.read);
    if (was_missed && has_type(path, S_IFREG)) {
        sighting.changed = true;
    }

    if (!std::exchange(sighting.read, true) && sighting.status.is_file() &&
        !sighting.status.identity.is_settled()) {
        sighting.early_answer = surroundings_.answer(FactKind::file, path);
    }
}

void ReadRecorder::note_links_on_the_way(const std::string& path) {
    for (std::size_t end = 0; end < path.size();) {
        const std::size_t start = end;
        end = std::min(path.find('/', start + 1), path.size());
        const std::string here = path.substr(0, end);
        if (!tried_as_links_.insert(here).second || is_own(here) || is_ignored(Use::read, here)) {
            continue;
        }

        boost::system::error_code not_a_link;
        const Path target = boost::filesystem::read_symlink(here, not_a_link);
        if (!not_a_link) {
            sight(here).link = surroundings_.subject_of(target.string());
            const std::string base = target.is_absolute() ? "" : path.substr(0, start) + '/';
            note_links_on_the_way(tidy_path(base + target.string()));
        }
    }
}

void ReadRecorder::note_interpreter(const std::string& program) {
    const std::optional<std::string> interpreter = interpreter_of(program);
    if (interpreter && interpreter->starts_with('/')) {
        note(Use::execute, *interpreter);
    }
}

Sighting& ReadRecorder::sight(const std::string& path) {
    const auto [sighting, is_new] = sightings_.try_emplace(path);
    if (is_new) {
        try {
            sighting->second.status = status_of(path);
        } catch (const Error&) {
            sighting->second.unreadable = surroundings_.answer(FactKind::presence, path);
        }
    }
    return sighting->second;
}

/// A step that adds to a file and then reads it would read more the next time.
void ReadRecorder::mark_appended_reads() {
    for (const auto& [path, size] : sizes_before_appending_) {
        const auto sighted = sightings_.find(path);
        if (sighted != sightings_.end() && sighted->second.read &&
            sighted->second.status.identity.size != size) {
            sighted->second.changed = true;
        }
    }
}

/// A read that cannot be recorded cannot be checked later either.
void ReadRecorder::withhold_secrets(ObservedReads& observed) const {
    const Secrets secrets(job_.secrets);
    std::set<std::string> names;
    std::erase_if(observed.reads, [&](const ObservedRead& read) {
        const bool answers_with_path =
            read.kind == FactKind::link || read.kind == FactKind::program;
        const std::string* name =
            secrets.find_in(answers_with_path ? read.subject + '\n' + read.answer : read.subject);
        if (name != nullptr) {
            names.insert(*name);
        }
        return name != nullptr;
    });

    for (std::string& doubt : observed.doubts) {
        doubt = secrets.masked(doubt);
    }
    for (const std::string& name : names) {
        observed.doubts.push_back(fmt::format("it used a path that holds the secret {}", name));
    }
}

ObservedReads ReadRecorder::finish() {
    mark_appended_reads();
    made_.settle(sightings_);

    ObservedReads observed =
        to_observed_reads(std::move(sightings_), bytecode_, job_, surroundings_);
    observed.doubts.insert(observed.doubts.end(), doubts_.begin(), doubts_.end());
    if (!job_.secrets.empty()) {
        withhold_secrets(observed);
    }
    if (std::ranges::find(job_.known_reads, observed.fingerprint) != job_.known_reads.end()) {
        observed.reads.clear();
    }
    return observed;
}

}  // namespace tenon::runtime
