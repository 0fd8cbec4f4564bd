#include "blend_stream.hpp"

#include <archive.h>

#include <limits>
#include <utility>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"

namespace tenon::blender {

UnpackedStream::UnpackedStream(std::string_view bytes)
    : reader_(archive_read_new(), archive_read_free) {
    archive_read_support_filter_gzip(reader_.get());
    archive_read_support_filter_zstd(reader_.get());
    archive_read_support_format_raw(reader_.get());

    archive_entry* entry = nullptr;
    if (archive_read_open_memory(reader_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK ||
        archive_read_next_header(reader_.get(), &entry) != ARCHIVE_OK) {
        throw_damaged("it is empty or cut short");
    }
}

std::string UnpackedStream::read(std::size_t size) {
    std::string bytes;
    while (bytes.size() < size) {
        const std::string_view part = take(size - bytes.size());
        if (part.empty()) {
            throw_damaged("it is cut short");
        }
        bytes += part;
    }
    return bytes;
}

void UnpackedStream::skip(std::uint64_t size) {
    while (size > 0) {
        const std::size_t taken = take(size).size();
        if (taken == 0) {
            throw_damaged("it is cut short");
        }
        size -= taken;
    }
}

void UnpackedStream::copy_rest_to(File& file) {
    constexpr std::uint64_t all = std::numeric_limits<std::uint64_t>::max();
    for (std::string_view part = take(all); !part.empty(); part = take(all)) {
        file.write(part);
    }
}

std::string_view UnpackedStream::take(std::uint64_t most) {
    if (waiting_.empty()) {
        const void* data = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        if (archive_read_data_block(reader_.get(), &data, &size, &offset) < ARCHIVE_OK) {
            throw_damaged("its compressed data is cut short or spoilt");
        }
        waiting_ = {static_cast<const char*>(data), size};
    }

    const std::string_view part = waiting_.substr(0, most);
    waiting_.remove_prefix(part.size());
    position_ += part.size();
    return part;
}

std::uint64_t Machine::number(std::string_view bytes) const {
    std::uint64_t result = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char byte = bytes[is_big_endian ? i : bytes.size() - 1 - i];
        result = (result << 8) | static_cast<unsigned char>(byte);
    }
    return result;
}

// The header is "BLENDER-v304", where "_" for "-" means 32 bits and "V" for "v" big-endian. Since
// Blender 5 it is "BLENDER17-01v0500".
BlockStream::BlockStream(std::string_view bytes) : stream_(bytes) {
    const std::string header = stream_.read(12);
    if (!header.starts_with("BLENDER")) {
        throw_damaged("it is not a Blender file");
    }

    if (header.ends_with("17-01")) {
        has_wide_headers_ = true;
        stream_.skip(5);
    } else {
        machine_ = {.pointer_size = header[7] == '_' ? 4U : 8U, .is_big_endian = header[8] == 'V'};
    }
}

std::optional<BlockHeader> BlockStream::next() {
    stream_.skip(unread_);

    BlockHeader block{.code = stream_.read(4)};
    if (block.code == "ENDB") {
        return std::nullopt;
    }

    // What is skipped is the block's number of structs.
    if (has_wide_headers_) {
        block.type = read_number(4);
        read_address(block);
        block.size = read_number(8);
        stream_.skip(8);
    } else {
        block.size = read_number(4);
        read_address(block);
        block.type = read_number(4);
        stream_.skip(4);
    }

    block.offset = stream_.position();
    unread_ = block.size;
    return block;
}

void BlockStream::read_address(BlockHeader& block) {
    block.address_offset = stream_.position();
    block.address = read_number(machine_.pointer_size);
}

std::string BlockStream::content() {
    constexpr std::uint64_t largest = 256UL << 20;
    if (unread_ > largest) {
        throw_damaged("one of its records is impossibly large");
    }
    return stream_.read(std::exchange(unread_, 0));
}

}  // namespace tenon::blender
