#include "tenon/sdk/adaptor/file_walk.hpp"

namespace tenon {

void FileWalk::add(const ModelFile& file) {
    if (!file.location) {
        is_complete_ = false;
    } else if (seen_.insert(file.name).second) {
        pending_.push_back(file);
    }
}

std::optional<ModelFile> FileWalk::next() {
    if (pending_.empty()) {
        return std::nullopt;
    }

    ModelFile file = std::move(pending_.back());
    pending_.pop_back();
    return file;
}

}  // namespace tenon
