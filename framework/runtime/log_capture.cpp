#include "tenon/runtime/log_capture.hpp"

namespace tenon::runtime {

void LogCapture::take(std::string_view bytes) {
    if (secrets_.empty()) {
        write(bytes);
        return;
    }
    pending_ += bytes;
    write(secrets_.take_masked(pending_, false));
}

evidence::FileRecord LogCapture::finish(evidence::SharedFiles& shared) {
    write(secrets_.take_masked(pending_, true));
    if (!file_) {
        return {.size = 0, .sha256 = shared.write(path_, "")};
    }
    file_->close();
    if (is_torn_) {
        const Content content = Content::of_path(path_);
        return {.size = content.size, .sha256 = content.sha256};
    }
    return {.size = size_, .sha256 = hasher_->finish()};
}

void LogCapture::write(std::string_view bytes) {
    if (bytes.empty()) {
        return;
    }
    if (!file_) {
        file_ = File::create(path_, Access::read_only);
        hasher_.emplace();
    }

    const bool was_torn = std::exchange(is_torn_, true);
    file_->write(bytes);
    is_torn_ = was_torn;

    hasher_->add(bytes);
    size_ += bytes.size();
}

}  // namespace tenon::runtime
