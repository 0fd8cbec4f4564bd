#include "blend_settling.hpp"

#include <algorithm>
#include <cstring>
#include <set>
#include <unordered_map>

#include "blend_structs.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"

namespace tenon::blender {
namespace {

using Address = std::uint64_t;

/// A pointer below this holds a plain number.
constexpr Address lowest_address = 1UL << 32;
constexpr Address highest_address = 1UL << 47;

/// Stands for every address at which no block was saved. The blocks follow it.
constexpr Address unsaved_address = 1UL << 40;

/// An array of characters that is at least this long holds a path.
constexpr std::size_t shortest_path_member = 256;

constexpr int deepest_struct = 32;

const std::set<std::pair<std::string, std::string>> members_to_clear = {
    {"Mesh", "face_sets_color_seed"}, {"FileSelectParams", "dir"}};

/// What may differ in a struct, with the structs inside it.
struct UnsettledParts {
    std::vector<std::size_t> pointers;
    std::vector<Member> paths;
    std::vector<Member> cleared;
};

class Settler {
public:
    Settler(std::string_view bytes, const std::string& directory)
        : bytes_(bytes), prefix_(directory + '/'), layouts_(read_struct_layouts(bytes)) {
        BlockStream stream(bytes);
        while (const std::optional<BlockHeader> block = stream.next()) {
            blocks_.push_back(*block);
            renamed_.emplace(block->address, unsaved_address + 16 * blocks_.size());
        }
    }

    /// Nothing if an address lies where it cannot be told from data.
    std::optional<std::string> settle() && {
        for (const BlockHeader& block : blocks_) {
            rename_at(block.address_offset);

            if (block.type > 0 && block.type < layouts_.size()) {
                settle_structs(block);
            } else if (holds_known_address(block) && !settle_pointer_array(block)) {
                return std::nullopt;
            }
        }
        return std::move(bytes_);
    }

private:
    Address address_at(std::size_t offset) const {
        Address address = 0;
        std::memcpy(&address, &bytes_[offset], sizeof address);
        return address;
    }

    void rename_at(std::size_t offset) {
        const Address old = address_at(offset);
        if (old >= lowest_address) {
            const auto found = renamed_.find(old);
            const Address address = found == renamed_.end() ? unsaved_address : found->second;
            std::memcpy(&bytes_[offset], &address, sizeof address);
        }
    }

    bool holds_known_address(const BlockHeader& block) const {
        for (std::size_t at = 0; at + sizeof(Address) <= block.size; at += sizeof(Address)) {
            const Address word = address_at(block.offset + at);
            if (word >= lowest_address && word < highest_address && renamed_.contains(word)) {
                return true;
            }
        }
        return false;
    }

    /// False if the block holds anything else too.
    bool settle_pointer_array(const BlockHeader& block) {
        for (std::size_t at = 0; at + sizeof(Address) <= block.size; at += sizeof(Address)) {
            const Address word = address_at(block.offset + at);
            if (word != 0 && (word < lowest_address || word >= highest_address || word % 8 != 0)) {
                return false;
            }
            rename_at(block.offset + at);
        }
        return true;
    }

    void settle_structs(const BlockHeader& block) {
        const StructLayout& layout = layouts_[block.type];
        const auto [entry, is_new] = parts_.try_emplace(block.type);
        if (is_new) {
            collect_parts(layout, 0, 0, entry->second);
        }

        for (std::size_t at = 0; layout.size > 0 && at + layout.size <= block.size;
             at += layout.size) {
            const std::size_t start = block.offset + at;
            for (const std::size_t pointer : entry->second.pointers) {
                rename_at(start + pointer);
            }
            for (const Member& path : entry->second.paths) {
                settle_path(start + path.offset, path.size);
            }
            for (const Member& member : entry->second.cleared) {
                std::fill_n(&bytes_[start + member.offset], member.size, '\0');
            }
        }
    }

    /// What follows a path's zero is left over from longer ones.
    void settle_path(std::size_t offset, std::size_t size) {
        std::string path = bytes_.substr(offset, strnlen(&bytes_[offset], size));
        if (path.starts_with(prefix_)) {
            path.replace(0, prefix_.size(), "//");
        }

        path.resize(size, '\0');
        std::ranges::copy(path, &bytes_[offset]);
    }

    void collect_parts(const StructLayout& layout, std::size_t start, int depth,
                       UnsettledParts& parts) const {
        if (depth > deepest_struct) {
            throw_damaged("one of its records contains itself");
        }

        for (const auto& [name, member] : layout.members) {
            if (member.offset > layout.size || member.size > layout.size - member.offset) {
                throw_damaged("one of its records is shorter than it says");
            }

            const Member placed{.offset = start + member.offset, .size = member.size};
            const auto inner = std::ranges::find(layouts_, member.type, &StructLayout::name);

            if (members_to_clear.contains({layout.name, name})) {
                parts.cleared.push_back(placed);
            } else if (member.is_pointer) {
                for (std::size_t at = 0; at + sizeof(Address) <= member.size;
                     at += sizeof(Address)) {
                    parts.pointers.push_back(placed.offset + at);
                }
            } else if (member.type == "char" && member.size >= shortest_path_member) {
                parts.paths.push_back(placed);
            } else if (inner != layouts_.end() && inner->size > 0) {
                for (std::size_t at = 0; at + inner->size <= member.size; at += inner->size) {
                    collect_parts(*inner, placed.offset + at, depth + 1, parts);
                }
            }
        }
    }

    std::string bytes_;
    std::string prefix_;
    std::vector<StructLayout> layouts_;
    std::vector<BlockHeader> blocks_;
    std::unordered_map<Address, Address> renamed_;
    std::unordered_map<std::uint64_t, UnsettledParts> parts_;  ///< By the struct's index.
};

}  // namespace

std::string settled_blend(std::string_view bytes, const std::string& directory) {
    // Only the layout with 64 bits, little-endian, from before Blender 5.
    if (!bytes.starts_with("BLENDER-v")) {
        return std::string(bytes);
    }

    std::optional<std::string> settled = Settler(bytes, directory).settle();
    return settled ? std::move(*settled) : std::string(bytes);
}

}  // namespace tenon::blender
