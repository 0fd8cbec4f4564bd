#include "tenon/sdk/adaptor/formats/deflate.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"

namespace tenon {

std::string_view inflate_stream(std::string_view bytes, StreamHeader header,
                                const std::function<bool(std::string_view)>& take) {
    constexpr int gzip_header = 16;
    constexpr int either_header = 32;

    z_stream stream{};
    const int header_bits = header == StreamHeader::gzip ? gzip_header : either_header;
    if (inflateInit2(&stream, MAX_WBITS + header_bits) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);

    std::array<char, 64UL * 1024> block;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        const std::size_t offered = std::min(bytes.size(), block.size());
        stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
        stream.avail_in = offered;
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = block.size();

        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_BUF_ERROR) {
            throw_damaged("the compressed data is cut short");
        }
        if (status != Z_OK && status != Z_STREAM_END) {
            throw_damaged(fmt::format("the compressed data is damaged ({})",
                                      stream.msg != nullptr ? stream.msg : zError(status)));
        }

        bytes.remove_prefix(offered - stream.avail_in);
        if (!take({block.data(), block.size() - stream.avail_out})) {
            break;
        }
    }
    return bytes;
}

std::optional<std::string> inflate_at_most(std::string_view bytes, std::size_t limit) {
    std::optional<std::string> content = "";

    inflate_stream(bytes, StreamHeader::gzip_or_zlib, [&](std::string_view block) {
        if (block.size() > limit - content->size()) {
            content.reset();
            return false;
        }
        *content += block;
        return true;
    });
    return content;
}

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK) {
        throw std::bad_alloc();
    }

    packed.resize(size);
    return packed;
}

}  // namespace tenon
