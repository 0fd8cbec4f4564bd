#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "blend_stream.hpp"

// Each .blend file describes the structs that it holds, so one reader serves every version.

namespace tenon::blender {

struct Member {
    std::size_t offset = 0;
    std::size_t size = 0;
    std::string type;
    bool is_pointer = false;  ///< Or an array of them.
};

struct StructLayout {
    std::string name;
    std::size_t size = 0;
    std::map<std::string, Member> members;  ///< By bare name: "name" for `char name[1024]`.

    /// Whether it is a data-block: an `ID`, or a struct that starts with one.
    bool is_data_block = false;
};

/// Reads the file to its end. The layouts are in the order that `BlockHeader::type` refers to.
std::vector<StructLayout> read_struct_layouts(std::string_view file_bytes);

/// One struct's bytes. A member that this version of Blender lacks is zero, or empty.
struct StructView {
    const StructLayout& layout;
    const Machine& machine;
    std::string_view bytes;

    /// An integer or a pointer.
    std::uint64_t number(const std::string& member) const;

    /// An array of characters, up to its zero.
    std::string text(const std::string& member) const;

private:
    std::string_view bytes_of(const std::string& member) const;
};

}  // namespace tenon::blender
