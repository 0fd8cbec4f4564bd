#include "tenon/evidence/amendment.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include "tenon/evidence/layout.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/file_lock.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::evidence {
namespace {

void refuse_resumable_run(const Path& run) {
    if (has_unfinished_name(run)) {
        throw Error(Fault{
            .code = "RUN_UNFINISHED",
            .message = fmt::format("{} was cancelled, and resuming it would discard what is added",
                                   run.string()),
            .hint = "`tenon resume` finishes it; or export it as it is, and use the copy",
            .path = run.string()});
    }
}

File take_amendment_lock(const Path& run) {
    refuse_resumable_run(run);

    const Path path = run / run_file::amendment_lock;
    while (true) {
        File file = File::append(path);
        lock(file, LockKind::exclusive);

        // Its last holder has removed it, unless that one was killed.
        if (status_of(path, Links::refuse).identity.inode == file.status().identity.inode) {
            return file;
        }
    }
}

}  // namespace

Amendment::Amendment(Path run) : run_(std::move(run)), lock_(take_amendment_lock(run_)) {
    remove_tree(run_ / run_file::amendment_draft);
}

Amendment::~Amendment() {
    // Once the lock has lost its name, those names may be the next amendment's.
    if (!is_finished_) {
        ::unlink((run_ / run_file::amendment_draft).c_str());
        ::unlink(lock_.path().c_str());
    }
}

void Amendment::finish() {
    remove_tree(lock_.path());
    is_finished_ = true;
}

void Amendment::write(const std::string& path, std::string_view bytes) {
    const Path target = run_ / path;
    std::optional<File> existing = File::open_if_present(target, Links::refuse);
    if (existing && existing->read_all() == bytes) {
        return;
    }

    // Not `publish_file`, whose draft has a name that verification could not expect.
    File draft = File::create(run_ / run_file::amendment_draft, Access::read_only);
    draft.write(bytes);

    // Otherwise power loss could leave the name on an empty file, or keep a later write and lose
    // this one.
    draft.sync();
    draft.close();
    rename_path(draft.path(), target);
    sync_directory(target.parent_path());
}

bool is_amendment_scratch(std::string_view path) {
    return path == run_file::amendment_lock || path == run_file::amendment_draft;
}

}  // namespace tenon::evidence
