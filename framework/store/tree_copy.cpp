#include "tenon/store/tree_copy.hpp"

#include <boost/filesystem/operations.hpp>

namespace tenon::store {
namespace {

Access permissions_of(const Path& path) {
    namespace fs = boost::filesystem;
    return static_cast<Access>(fs::status(path).permissions() & fs::all_all);
}

}  // namespace

void TreeCopy::copy(const std::string& path) {
    File file = File::open(source_ / path, Links::refuse);
    if (!link_to_earlier(file, {}, destination_ / path)) {
        copy_file(file, destination_ / path, permissions_of(file.path()));
    }
    bytes_ += file.opened_status().identity.size;
}

void TreeCopy::rewrite(const std::string& path, std::string_view bytes) {
    const File file = File::open(source_ / path, Links::refuse);
    if (!link_to_earlier(file, bytes, destination_ / path)) {
        write_new_file(destination_ / path, bytes, permissions_of(file.path()));
    }
    bytes_ += bytes.size();
}

bool TreeCopy::link_to_earlier(const File& source, std::string_view new_bytes, const Path& target) {
    const FileStatus& status = source.opened_status();
    if (status.links == 1) {
        return false;
    }

    Path& earlier =
        copies_[{status.identity.device, status.identity.inode, std::string(new_bytes)}];
    if (!earlier.empty() && try_link(earlier, target)) {
        return true;
    }
    earlier = target;
    return false;
}

}  // namespace tenon::store
