#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "tenon/sdk/file.hpp"

struct archive;

// A .blend file is a header and a list of blocks, the whole perhaps packed with gzip or zstd.
// Whatever is not as the format says is DAMAGED_FILE.

namespace tenon::blender {

/// The bytes of a file, unpacked as they are read.
class UnpackedStream {
public:
    explicit UnpackedStream(std::string_view bytes);

    std::string read(std::size_t size);
    void skip(std::uint64_t size);
    void copy_rest_to(File& file);

    std::uint64_t position() const { return position_; }

private:
    /// Empty at the end.
    std::string_view take(std::uint64_t most);

    std::shared_ptr<archive> reader_;
    std::string_view waiting_;
    std::uint64_t position_ = 0;
};

/// How the machine that wrote a file lays out its numbers.
struct Machine {
    std::size_t pointer_size = 8;
    bool is_big_endian = false;

    /// The whole of `bytes`, as an unsigned integer.
    std::uint64_t number(std::string_view bytes) const;
};

struct BlockHeader {
    std::string code;
    std::uint64_t size = 0;
    std::uint64_t type = 0;    ///< An index into the file's own list of structs.
    std::uint64_t offset = 0;  ///< Of the content, in the unpacked file.

    /// Where the content lay in memory, by which other blocks point to it.
    std::uint64_t address = 0;
    std::uint64_t address_offset = 0;
};

class BlockStream {
public:
    explicit BlockStream(std::string_view bytes);

    const Machine& machine() const { return machine_; }

    /// Nothing once the block that ends the file has come.
    std::optional<BlockHeader> next();

    /// The content of the block that `next` gave last. Call it at most once for each.
    std::string content();

private:
    std::uint64_t read_number(std::size_t size) { return machine_.number(stream_.read(size)); }

    void read_address(BlockHeader& block);

    UnpackedStream stream_;
    Machine machine_;
    bool has_wide_headers_ = false;
    std::uint64_t unread_ = 0;
};

}  // namespace tenon::blender
