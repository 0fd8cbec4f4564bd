#include "tenon/evidence/history.hpp"

#include <unistd.h>

#include <algorithm>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/evidence/event_log.hpp"
#include "tenon/evidence/live_files.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/file_lock.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::evidence {
namespace {

Path latest_target(const OutputRoot& root) {
    boost::system::error_code not_a_link;
    return boost::filesystem::read_symlink(root.latest(), not_a_link);
}

/// Any one of these will do, so that `verify` can name the one that is missing.
bool has_run_records(const Path& directory) {
    const auto names = {run_file::schema, run_file::finalized_manifest, run_file::log};
    return std::ranges::any_of(names, [&](const char* name) {
        return status_of(directory / name, Links::refuse).exists();
    });
}

std::string not_a_run_hint(const Path& directory) {
    if (status_of(OutputRoot(directory).latest()).exists()) {
        return fmt::format("it is an output root: try {}", OutputRoot(directory).latest().string());
    }
    return "a run is a directory such as outputs/latest; `tenon runs` lists them";
}

/// Copying a project with a tool that follows links turns `latest` into a copy of a run.
void set_aside_copied_latest(const OutputRoot& root) {
    const Path latest = root.latest();
    if (status_of(latest, Links::refuse).is_directory() &&
        is_present(latest / run_file::finalized_manifest)) {
        rename_path(latest, latest.string() + ".copy-" + random_digits(6));
    }
}

void move_latest_off(const OutputRoot& root, const Path& removed) {
    if (latest_target(root) != removed.filename()) {
        return;
    }
    const std::vector<RunEntry> runs = list_runs(root);
    const auto newest = std::ranges::find_if(runs, &RunEntry::finished);
    if (newest != runs.end()) {
        point_latest_at(root, newest->directory);
    } else {
        remove_tree(root.latest());
    }
}

}  // namespace

std::vector<RunEntry> list_runs(const OutputRoot& root) {
    std::vector<RunEntry> runs;
    for (const DirectoryEntry& entry : list_directory(root.directory())) {
        for (const std::string_view prefix : {finished_run_prefix, unfinished_run_prefix}) {
            if (entry.type == FileType::directory && entry.name.starts_with(prefix)) {
                runs.push_back({.directory = root.directory() / entry.name,
                                .id = entry.name.substr(prefix.size()),
                                .finished = prefix == finished_run_prefix});
            }
        }
    }
    std::ranges::sort(runs, std::greater(), &RunEntry::id);
    return runs;
}

std::vector<RunEntry> recent_runs(const OutputRoot& root, std::size_t most) {
    std::vector<RunEntry> runs = list_runs(root);
    const Path latest = latest_target(root);
    std::ranges::stable_partition(
        runs, [&](const RunEntry& run) { return run.directory.filename() == latest; });

    runs.resize(std::min(runs.size(), most));
    return runs;
}

Path resolve_run(const Path& given) {
    Path run = resolved_path(given);

    if (has_unfinished_name(run) && !is_present(run)) {
        run = OutputRoot(run.parent_path()).finished_run(run_id_of(run));
    }

    // A kill just after claiming leaves a directory with nothing in it.
    const bool is_empty_claim =
        has_unfinished_name(run) && status_of(run).is_directory() && list_directory(run).empty();
    if (!has_run_records(run) && !is_empty_claim) {
        const char* cause = status_of(run).exists() ? "is not a run" : "does not exist";
        throw Error(Fault{.code = "NOT_A_RUN",
                          .message = fmt::format("{} {}", given.string(), cause),
                          .hint = not_a_run_hint(given),
                          .path = given.string()});
    }
    return run;
}

void point_latest_at(const OutputRoot& root, const Path& run) {
    if (latest_target(root) == run.filename()) {
        return;
    }

    set_aside_copied_latest(root);

    // Through a rename, so that `latest` never dangles or vanishes.
    const Path temporary = root.state() / temporary_name();
    make_directory(root.state());
    if (::symlink(run.filename().c_str(), temporary.c_str()) != 0) {
        throw_system_error("create", root.latest().string());
    }
    rename_path(temporary, root.latest());
}

void remove_run(const Path& run) {
    const std::optional<File> held = hold_idle_run(run);

    // Where locks fail, this throws: another machine may be working on it.
    if (held && has_unfinished_name(run)) {
        lock(*held, LockKind::shared);
    }

    // Renamed first, so that a kill never leaves half a run under a run's name.
    const Path doomed = run.parent_path() / (std::string(removed_run_prefix) + random_digits(8));
    rename_path(run, doomed);
    move_latest_off(OutputRoot(run.parent_path()), run);
    sync_directory(run.parent_path());
    remove_tree(doomed);
    remove_tree(slurm_spool_of(run));
    remove_tree(detached_log_of(run));
}

void finish_removals(const OutputRoot& root) {
    for (const DirectoryEntry& entry : list_directory(root.directory())) {
        if (entry.type != FileType::directory || !entry.name.starts_with(removed_run_prefix)) {
            continue;
        }

        try {
            remove_tree(root.directory() / entry.name);
        } catch (const Error&) {
            // It may be another user's, and is in nobody's way.
            continue;
        }
    }
}

}  // namespace tenon::evidence
