#pragma once

#include <string_view>

#include "tenon/sdk/digest.hpp"
#include "tenon/sdk/file.hpp"
#include "tenon/sdk/record.hpp"

namespace tenon::evidence {

/// Writes a read-only file of any length in bounded memory, and digests it on the way. It takes
/// its name, replacing any file there, only when it is whole. It is not synced.
class RecordFile {
public:
    /// Enough to be worth a system call.
    static constexpr std::size_t block_size = 256UL * 1024;

    explicit RecordFile(const Path& path);
    RecordFile(const RecordFile&) = delete;
    RecordFile& operator=(const RecordFile&) = delete;
    ~RecordFile();

    void write(std::string_view bytes);

    Digest finish();

private:
    Path path_;
    File temporary_;
    Hasher hasher_;
    bool finished_ = false;
};

/// Writes a whole file in that way.
Digest write_record_file(const Path& path, std::string_view bytes);

/// Writes `{"version": ..., "<key>": [...]}`, an item at a time.
class ListFile {
public:
    ListFile(const Path& path, std::string_view version, std::string_view key);

    template <class Item>
    void add(const Item& item) {
        write_record(writer_, item);
        drain();
    }

    /// Adds an item that is JSON text already.
    void add_text(std::string_view item);

    Digest finish();

private:
    void drain();

    RecordFile file_;
    JsonWriter writer_{{.broken_levels = 2}};
    std::size_t items_ = 0;
};

}  // namespace tenon::evidence
