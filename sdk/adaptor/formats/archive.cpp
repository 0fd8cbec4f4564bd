#include "tenon/sdk/adaptor/formats/archive.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <functional>
#include <memory>

#include "tenon/sdk/adaptor/formats/deflate.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon {
namespace {

using TakeUnpacked = std::function<void(std::string_view)>;

constexpr std::size_t unpacked_block_size = 64UL * 1024;

class ZipReader {
public:
    explicit ZipReader(std::string_view bytes) {
        // This reader starts from the directory at the end, and so misses no truncation.
        archive_read_support_format_zip_seekable(reader_.get());
        if (archive_read_open_memory(reader_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) {
            throw_damaged("it is not a whole zip archive");
        }
    }

    /// The next member's name. It is empty if the locale cannot spell it, which is no damage.
    std::optional<std::string> next() {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(reader_.get(), &entry);
        if (status == ARCHIVE_EOF) {
            return std::nullopt;
        }
        if (status < ARCHIVE_WARN) {
            fail();
        }

        const char* name = archive_entry_pathname(entry);
        return name != nullptr ? name : "";
    }

    void unpack(const TakeUnpacked& take) {
        while (const la_ssize_t size =
                   archive_read_data(reader_.get(), block_.data(), block_.size())) {
            if (size < 0) {
                fail();
            }
            take({block_.data(), static_cast<std::size_t>(size)});
        }
    }

private:
    [[noreturn]] void fail() const {
        const char* cause = archive_error_string(reader_.get());
        throw_damaged(cause != nullptr ? std::string(trimmed(cause)) : "a member cannot be read");
    }

    std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
    std::string block_ = std::string(unpacked_block_size, '\0');
};

/// Through zlib, because libarchive does not check a gzip file's CRC. A file may hold several
/// streams, one after the other.
void unpack_gzip(std::string_view bytes, const TakeUnpacked& take) {
    do {
        bytes = inflate_stream(bytes, StreamHeader::gzip, [&](std::string_view block) {
            take(block);
            return true;
        });
    } while (!bytes.empty());
}

TakeUnpacked appending_to(std::string& content) {
    return [&content](std::string_view block) {
        if (content.size() + block.size() > unpacked_size_limit) {
            throw Error("LIMIT_EXCEEDED", "it unpacks to more than 1 GiB");
        }
        content += block;
    };
}

void discard_unpacked(std::string_view /*block*/) {}

}  // namespace

void require_whole_zip(std::string_view bytes) {
    ZipReader reader(bytes);
    while (reader.next()) {
        reader.unpack(discard_unpacked);
    }
}

std::optional<std::string> read_zip_member(std::string_view bytes, std::string_view name) {
    ZipReader reader(bytes);
    while (const std::optional<std::string> member = reader.next()) {
        if (*member == name) {
            std::string content;
            reader.unpack(appending_to(content));
            return content;
        }
    }
    return std::nullopt;
}

void require_whole_gzip(std::string_view bytes) {
    unpack_gzip(bytes, discard_unpacked);
}

std::string read_gzip(std::string_view bytes) {
    std::string content;
    unpack_gzip(bytes, appending_to(content));
    return content;
}

}  // namespace tenon
