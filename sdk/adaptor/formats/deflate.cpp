#include "tenon/sdk/adaptor/formats/deflate.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"

namespace tenon {

std::optional<std::string> inflate_at_most(std::string_view bytes, std::size_t limit) {
    constexpr int either_header = 32;

    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = std::min<std::size_t>(bytes.size(), std::numeric_limits<uInt>::max());

    std::string content;
    std::array<char, 64UL * 1024> block;
    for (int status = Z_OK; status != Z_STREAM_END;) {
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

        const std::size_t size = block.size() - stream.avail_out;
        if (size > limit - content.size()) {
            return std::nullopt;
        }
        content.append(block.data(), size);
    }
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
