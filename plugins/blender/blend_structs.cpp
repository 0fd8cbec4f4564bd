#include "blend_structs.hpp"

#include <algorithm>
#include <charconv>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::blender {
namespace {

[[noreturn]] void throw_bad_catalogue() {
    throw_damaged("its description of its own records is spoilt");
}

bool declares_pointer(std::string_view declaration) {
    return declaration.find('*') != std::string_view::npos;
}

/// Reads the block "DNA1": lists of members' declarations, of types, of their sizes and of structs.
class CatalogueReader {
public:
    CatalogueReader(std::string_view bytes, const Machine& machine)
        : bytes_(bytes), machine_(machine) {}

    std::vector<StructLayout> read() {
        expect_section("SDNA");
        expect_section("NAME");
        declarations_ = read_texts();
        expect_section("TYPE");
        types_ = read_texts();

        expect_section("TLEN");
        while (sizes_.size() < types_.size()) {
            sizes_.push_back(read_number(2));
        }

        expect_section("STRC");
        std::vector<StructLayout> layouts;
        for (std::uint64_t left = read_number(4); left > 0; --left) {
            layouts.push_back(read_struct());
        }
        return layouts;
    }

private:
    std::string_view take(std::size_t size) {
        if (size > bytes_.size() - position_) {
            throw_bad_catalogue();
        }
        position_ += size;
        return bytes_.substr(position_ - size, size);
    }

    std::uint64_t read_number(std::size_t size) { return machine_.number(take(size)); }

    std::size_t read_index(const std::vector<std::string_view>& list) {
        const std::size_t index = read_number(2);
        if (index >= list.size()) {
            throw_bad_catalogue();
        }
        return index;
    }

    /// A section starts at a multiple of four.
    void expect_section(std::string_view name) {
        take((4 - position_ % 4) % 4);
        if (take(4) != name) {
            throw_bad_catalogue();
        }
    }

    std::vector<std::string_view> read_texts() {
        std::vector<std::string_view> texts;
        for (std::uint64_t left = read_number(4); left > 0; --left) {
            texts.push_back(take(bytes_.find('\0', position_) - position_));
            take(1);
        }
        return texts;
    }

    /// A declaration is as in C, without the type: "*next", "matrix[4][4]", "(*call)()".
    std::size_t size_of(std::string_view declaration, std::size_t type) const {
        std::size_t size = declares_pointer(declaration) ? machine_.pointer_size : sizes_[type];

        for (const std::string_view piece : split(declaration, '[')) {
            std::uint32_t length = 1;
            std::from_chars(piece.data(), piece.data() + piece.size(), length);
            size *= length;
        }
        return size;
    }

    StructLayout read_struct() {
        const std::size_t type = read_index(types_);
        StructLayout layout{.name = std::string(types_[type]),
                            .size = sizes_[type],
                            .is_data_block = types_[type] == "ID"};

        std::size_t offset = 0;
        for (std::uint64_t left = read_number(2); left > 0; --left) {
            const std::size_t member_type = read_index(types_);
            const std::string_view declaration = declarations_[read_index(declarations_)];
            const std::size_t size = size_of(declaration, member_type);

            if (offset == 0 && types_[member_type] == "ID" && declaration == "id") {
                layout.is_data_block = true;
            }

            std::string name(declaration.substr(0, declaration.find('[')));
            std::erase(name, '*');
            layout.members[name] = {.offset = offset,
                                    .size = size,
                                    .type = std::string(types_[member_type]),
                                    .is_pointer = declares_pointer(declaration)};
            offset += size;
        }
        return layout;
    }

    std::string_view bytes_;
    Machine machine_;
    std::size_t position_ = 0;

    std::vector<std::string_view> declarations_;
    std::vector<std::string_view> types_;
    std::vector<std::size_t> sizes_;
};

}  // namespace

std::vector<StructLayout> read_struct_layouts(std::string_view file_bytes) {
    std::vector<StructLayout> layouts;

    BlockStream blocks(file_bytes);
    while (const std::optional<BlockHeader> block = blocks.next()) {
        if (block->code == "DNA1") {
            const std::string content = blocks.content();
            layouts = CatalogueReader(content, blocks.machine()).read();
        }
    }

    if (layouts.empty()) {
        throw_bad_catalogue();
    }
    return layouts;
}

std::uint64_t StructView::number(const std::string& member) const {
    return machine.number(bytes_of(member));
}

std::string StructView::text(const std::string& member) const {
    const std::string_view characters = bytes_of(member);
    return std::string(characters.substr(0, characters.find('\0')));
}

std::string_view StructView::bytes_of(const std::string& member) const {
    const auto found = layout.members.find(member);
    if (found == layout.members.end()) {
        return {};
    }

    const std::size_t offset = found->second.offset;
    const std::size_t size = found->second.size;
    if (offset > bytes.size() || size > bytes.size() - offset) {
        throw_damaged("one of its records is shorter than it says");
    }
    return bytes.substr(offset, size);
}

}  // namespace tenon::blender
