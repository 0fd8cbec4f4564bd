#include "tenon/sdk/adaptor/formats/tiff.hpp"

#include <array>
#include <map>
#include <set>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/adaptor/formats/media_bytes.hpp"

namespace tenon {
namespace {

class TiffReader {
public:
    explicit TiffReader(std::string_view bytes)
        : bytes_(bytes), is_big_endian_(bytes.starts_with("MM")) {
        const bool has_order = is_big_endian_ || bytes.starts_with("II");
        const std::uint64_t version = has_order ? number_at(2, 2) : 0;
        if (version != classic_version && version != big_version) {
            throw_damaged("it does not start as a TIFF file");
        }
        offset_size_ = version == big_version ? 8 : 4;
    }

    std::vector<PictureSize> pages() const {
        std::vector<PictureSize> sizes;
        std::set<std::uint64_t> seen;

        std::uint64_t directory = number_at(offset_size_, offset_size_);
        do {
            if (directory == 0 || !seen.insert(directory).second) {
                throw_damaged("its list of images is empty or runs in a circle");
            }
            const Directory page = read_directory(directory);
            require_pixels(page);
            sizes.push_back({.width = single(page, width), .height = single(page, height)});
            directory = page.next;
        } while (directory != 0);

        return sizes;
    }

private:
    static constexpr std::uint64_t classic_version = 42;
    static constexpr std::uint64_t big_version = 43;

    enum Tag : std::uint16_t {
        width = 256,
        height = 257,
        strip_offsets = 273,
        strip_sizes = 279,
        tile_offsets = 324,
        tile_sizes = 325,
    };

    struct Field {
        std::uint64_t start = 0;
        std::uint64_t count = 0;
        std::uint64_t item_size = 0;
    };

    struct Directory {
        std::map<std::uint64_t, Field> fields;
        std::uint64_t next = 0;
    };

    void require_within(std::uint64_t start, std::uint64_t count, std::uint64_t item_size) const {
        if (start > bytes_.size() || count > (bytes_.size() - start) / item_size) {
            throw_damaged(fmt::format("the data at byte {} lies past its end", start));
        }
    }

    std::uint64_t number_at(std::uint64_t start, std::uint64_t size) const {
        require_within(start, size, 1);
        return is_big_endian_ ? media_detail::big_at(bytes_, start, size)
                              : media_detail::little_at(bytes_, start, size);
    }

    Field read_field(std::uint64_t entry) const {
        // By the number of the type. A type that is not defined counts as bytes.
        static constexpr std::array<std::uint64_t, 19> item_sizes = {1, 1, 1, 2, 4, 8, 1, 1, 2, 4,
                                                                     8, 4, 8, 4, 1, 1, 8, 8, 8};

        const std::uint64_t type = number_at(entry + 2, 2);
        Field field{.start = entry + 4 + offset_size_,
                    .count = number_at(entry + 4, offset_size_),
                    .item_size = type < item_sizes.size() ? item_sizes.at(type) : 1};

        const bool fits_in_entry = field.count <= offset_size_ / field.item_size;
        if (!fits_in_entry) {
            field.start = number_at(field.start, offset_size_);
        }
        require_within(field.start, field.count, field.item_size);
        return field;
    }

    Directory read_directory(std::uint64_t start) const {
        const std::uint64_t count_size = offset_size_ == 8 ? 8 : 2;
        const std::uint64_t entry_size = 4 + (2 * offset_size_);
        const std::uint64_t count = number_at(start, count_size);

        Directory directory;
        std::uint64_t entry = start + count_size;
        for (std::uint64_t index = 0; index < count; ++index, entry += entry_size) {
            directory.fields[number_at(entry, 2)] = read_field(entry);
        }
        directory.next = number_at(entry, offset_size_);
        return directory;
    }

    static const Field& required(const Directory& directory, Tag tag) {
        const auto field = directory.fields.find(tag);
        if (field == directory.fields.end() || field->second.count == 0) {
            throw_damaged(fmt::format("an image lacks the tag {}", static_cast<int>(tag)));
        }
        return field->second;
    }

    std::uint64_t item(const Field& field, std::uint64_t index) const {
        return number_at(field.start + (index * field.item_size), field.item_size);
    }

    std::uint32_t single(const Directory& directory, Tag tag) const {
        return static_cast<std::uint32_t>(item(required(directory, tag), 0));
    }

    void require_pixels(const Directory& directory) const {
        const bool is_tiled = directory.fields.contains(tile_offsets);
        const Field& offsets = required(directory, is_tiled ? tile_offsets : strip_offsets);
        const Field& sizes = required(directory, is_tiled ? tile_sizes : strip_sizes);

        if (offsets.count != sizes.count) {
            throw_damaged("an image lists more pieces than sizes, or fewer");
        }
        for (std::uint64_t index = 0; index < offsets.count; ++index) {
            require_within(item(offsets, index), item(sizes, index), 1);
        }
    }

    std::string_view bytes_;
    bool is_big_endian_;
    std::uint64_t offset_size_ = 4;
};

}  // namespace

std::vector<PictureSize> read_tiff_pages(std::string_view bytes) {
    return TiffReader(bytes).pages();
}

}  // namespace tenon
