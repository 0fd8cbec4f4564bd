#include "tenon/host/replay/replay_folder.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/host/reserved_places.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/publish.hpp"

namespace tenon::host {
namespace {

void require_empty_or_absent(const Path& directory) {
    const FileStatus status = status_of(directory);
    if (status.exists() && !(status.is_directory() && list_directory(directory).empty())) {
        throw Error("BAD_USAGE", fmt::format("{} is not an empty directory", directory.string()),
                    "choose another place with -o");
    }
}

void prepare_work_dir(const Path& directory) {
    require_unreserved(directory);
    make_directories(directory);
    if (!status_of(directory).is_directory()) {
        throw Error("BAD_USAGE",
                    fmt::format("--work-dir: {} is not a directory", directory.string()));
    }
}

}  // namespace

ReplayFolder::ReplayFolder(const std::optional<Path>& chosen, const std::optional<Path>& work_dir) {
    const std::string name = "tenon-replay-" + random_digits(8);
    directory_ = resolved_path(chosen ? *chosen : boost::filesystem::temp_directory_path() / name);
    require_unreserved(directory_);
    if (chosen) {
        require_empty_or_absent(directory_);
        is_own_ = !is_present(directory_);
    }

    // First, so that a place that cannot be used leaves no directory behind.
    if (work_dir) {
        prepare_work_dir(resolved_path(*work_dir));
    }

    if (chosen) {
        make_directories(directory_);
    } else if (::mkdir(directory_.c_str(), S_IRWXU) != 0) {
        throw_system_error("create", directory_.string());
    }

    // No case's id starts with an underscore.
    work_root_ = work_dir ? resolved_path(*work_dir) / name : directory_ / "_work";
    make_directories(work_root_);
}

ReplayFolder::~ReplayFolder() {
    try {
        remove_tree(work_root_);
    } catch (const Error&) {
        // Only a temporary directory is left behind.
        return;
    }

    // This fails if a case has been kept.
    if (is_own_) {
        ::rmdir(directory_.c_str());
    }
}

}  // namespace tenon::host
