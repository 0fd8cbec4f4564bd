#include "tenon/evidence/record_file.hpp"

#include <unistd.h>

#include "tenon/sdk/publish.hpp"

namespace tenon::evidence {

RecordFile::RecordFile(const Path& path)
    : path_(path),
      temporary_(File::create(path.parent_path() / temporary_name(), Access::read_only)) {}

RecordFile::~RecordFile() {
    if (!finished_) {
        ::unlink(temporary_.path().c_str());
    }
}

void RecordFile::write(std::string_view bytes) {
    hasher_.add(bytes);
    temporary_.write(bytes);
}

Digest RecordFile::finish() {
    temporary_.close();
    rename_path(temporary_.path(), path_);
    finished_ = true;
    return hasher_.finish();
}

Digest write_record_file(const Path& path, std::string_view bytes) {
    RecordFile file(path);
    file.write(bytes);
    return file.finish();
}

ListFile::ListFile(const Path& path, std::string_view version, std::string_view key) : file_(path) {
    writer_.begin_object();
    write_field(writer_, "version", version);
    writer_.key(key);
    writer_.begin_array();
}

void ListFile::add_text(std::string_view item) {
    writer_.raw(item);
    drain();
}

void ListFile::drain() {
    constexpr std::size_t items_in_block = 1024;
    if (++items_ % items_in_block == 0) {
        file_.write(writer_.take());
    }
}

Digest ListFile::finish() {
    writer_.end_array();
    writer_.end_object();
    file_.write(writer_.take() + '\n');
    return file_.finish();
}

}  // namespace tenon::evidence
