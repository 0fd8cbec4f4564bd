#include "tenon/store/root.hpp"

#include <boost/filesystem/operations.hpp>
#include <fmt/format.h>

#include "tenon/sdk/file.hpp"
#include "tenon/sdk/text.hpp"
#include "tenon/store/faults.hpp"
#include "tenon/store/layout.hpp"
#include "tenon/store/run_layout.hpp"

namespace tenon::store {
namespace {

/// Empty if there are not that many levels.
Path ancestor_of(Path directory, std::size_t levels) {
    for (; levels > 0 && !directory.empty(); --levels) {
        directory = directory.has_relative_path() ? directory.parent_path() : Path();
    }
    return directory;
}

/// Absolute and without dots, but with its links still in it.
Path as_written(const Path& directory) {
    Path written = boost::filesystem::absolute(directory).lexically_normal();
    while (written.filename_is_dot()) {
        written = written.parent_path();
    }
    return written;
}

void refuse_links_below_root(const Path& written, std::size_t depth, const Path& root) {
    const Path written_root = ancestor_of(written, depth);
    const bool leaves_a_store =
        !written_root.empty() && status_of(written_root / index_path).exists();

    for (Path step = written; step != written_root && !step.empty(); step = ancestor_of(step, 1)) {
        if (status_of(step, Links::refuse).type != FileType::link) {
            continue;
        }

        const Path holder = resolved_path(step.parent_path());
        const bool is_latest = holder == root && step.filename() == latest_name;
        if (!is_latest && (leaves_a_store || is_within(holder.string(), root.string()))) {
            throw Error(fault_at(step, "this is a link below the root of a store",
                                 "give the path of the directory itself"));
        }
    }
}

}  // namespace

Path find_root(const Path& directory) {
    Path outermost = resolved_path(directory);
    for (Path above = ancestor_of(outermost, 1); !above.empty(); above = ancestor_of(above, 1)) {
        if (is_enclosing_output(above)) {
            outermost = above;
        }
    }

    if (!outermost.has_relative_path()) {
        throw Error(fault_at(outermost, "this has no parent to hold the store", "name a root"));
    }
    return outermost.parent_path();
}

Path root_above(const Path& directory, std::size_t depth) {
    const Path real = resolved_path(directory);
    Path root = ancestor_of(real, depth);
    if (root.empty()) {
        throw Error(fault_at(real, fmt::format("there is no root {} above this directory",
                                               counted(depth, "level"))));
    }

    const Path written = as_written(directory);
    if (written != real) {
        refuse_links_below_root(written, depth, root);
    }
    if (is_within(real.string(), (root / store_name).string())) {
        throw Error(fault_at(real, "a reference must lie outside the store's own directory"));
    }
    return root;
}

std::size_t depth_below(const Path& root, const Path& directory) {
    if (!is_within(directory.string(), root.string())) {
        throw Error(
            fault_at(root, fmt::format("the root must be an ancestor of {}", directory.string())));
    }
    return static_cast<std::size_t>(std::distance(directory.begin(), directory.end()) -
                                    std::distance(root.begin(), root.end()));
}

}  // namespace tenon::store
