#include "blend_contents.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "blend_structs.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/directory.hpp"
#include "tenon/sdk/mapped_file.hpp"

namespace tenon::blender {
namespace {

constexpr std::uint64_t image_from_sequence = 2;
constexpr std::uint64_t image_from_tiles = 6;
constexpr std::uint64_t clip_from_sequence = 1;
constexpr std::uint64_t cache_on_disk = 1U << 6;
constexpr int first_tile = 1001;

/// Struct -> its member that holds a path. Files keep the names that Blender's code once had.
const std::map<std::string, std::string> path_members = {
    {"CacheFile", "filepath"},
    {"CustomDataExternal", "filename"},
    {"FluidDomainSettings", "cache_directory"},
    {"Image", "name"},
    {"Library", "name"},
    {"MeshCacheModifierData", "filepath"},
    {"MovieClip", "name"},
    {"NodeShaderScript", "filepath"},
    {"NodeShaderTexIES", "filepath"},
    {"OceanModifierData", "cachepath"},
    {"Strip", "dir"},
    {"VFont", "name"},
    {"Volume", "filepath"},
    {"bSound", "name"},
};

LinkKind link_kind_of(const StructView& record) {
    const std::string& type = record.layout.name;
    if (type == "Library") {
        return LinkKind::library;
    }
    if (type == "FluidDomainSettings" || type == "OceanModifierData") {
        return LinkKind::folder;
    }

    const std::uint64_t source = record.number("source");
    const bool is_sequence = record.number("is_sequence") != 0 ||
                             (type == "Image" && source == image_from_sequence) ||
                             (type == "MovieClip" && source == clip_from_sequence);
    return is_sequence ? LinkKind::sequence : LinkKind::files;
}

/// Files from before Blender 3.1 name the first tile instead of a pattern.
std::string tile_file(std::string pattern, int tile) {
    const int index = tile - first_tile;
    if (pattern.find('<') == std::string::npos) {
        boost::replace_last(pattern, std::to_string(first_tile), "<UDIM>");
    }

    boost::replace_all(pattern, "<UDIM>", std::to_string(tile));
    boost::replace_all(pattern, "<UVTILE>", fmt::format("u{}_v{}", index % 10 + 1, index / 10 + 1));
    return pattern;
}

/// Takes the structs in the file's order, in which tiles follow their image, and the files of a
/// strip follow the strip.
class ContentsCollector {
public:
    static bool wants(const StructLayout& layout) {
        return path_members.contains(layout.name) || layout.name == "ImageTile" ||
               layout.name == "StripElem" || layout.name == "PointCache";
    }

    void take(const StructView& record, std::uint64_t offset) {
        const std::string& type = record.layout.name;
        if (type == "PointCache") {
            contents.has_disk_cache |= (record.number("flag") & cache_on_disk) != 0;
        } else if (type == "ImageTile") {
            take_tile(static_cast<int>(record.number("tile_number") & 0xFFFF));
        } else if (type == "StripElem") {
            take_strip_file(record.text("name"));
        } else {
            take_link(record, offset);
        }
    }

    BlendContents contents;

private:
    enum class Awaited { nothing, tiles, strip_files };

    void take_link(const StructView& record, std::uint64_t offset) {
        const std::string& member = path_members.at(record.layout.name);
        std::string path = record.text(member);

        awaited_ = Awaited::nothing;
        if (path.empty() || path == "<builtin>" || record.number("packedfile") != 0) {
            return;
        }

        std::ranges::replace(path, '\\', '/');
        if (path.starts_with("//")) {
            path.erase(0, 2);
        }

        const Member& place = record.layout.members.at(member);
        Link link{
            .kind = link_kind_of(record), .offset = offset + place.offset, .capacity = place.size};

        const bool is_strip = record.layout.name == "Strip";
        const bool is_folder = is_strip || link.kind == LinkKind::folder;
        const std::size_t leaf_start = is_folder ? path.size() : path.rfind('/') + 1;
        link.folder = path.substr(0, leaf_start);
        link.leaf = path.substr(leaf_start);

        if (is_strip) {
            awaited_ = Awaited::strip_files;
        } else if (record.layout.name == "Image" && record.number("source") == image_from_tiles) {
            awaited_ = Awaited::tiles;
        } else if (!link.leaf.empty()) {
            link.files = {link.leaf};
        }
        contents.links.push_back(std::move(link));
    }

    void take_tile(int tile) {
        if (awaited_ == Awaited::tiles) {
            Link& image = contents.links.back();
            image.files.push_back(tile_file(image.leaf, tile));
        }
    }

    void take_strip_file(std::string name) {
        if (awaited_ == Awaited::strip_files && !name.empty()) {
            contents.links.back().files.push_back(std::move(name));
        }
    }

    Awaited awaited_ = Awaited::nothing;
};

}  // namespace

BlendContents read_blend_contents(std::string_view bytes) {
    // The layouts are at the end of the file, so it is read twice.
    const std::vector<StructLayout> layouts = read_struct_layouts(bytes);
    const auto id_layout = std::ranges::find(layouts, "ID", &StructLayout::name);
    if (id_layout == layouts.end()) {
        throw_damaged("it describes no data-blocks");
    }

    ContentsCollector collector;
    BlockStream blocks(bytes);
    while (const std::optional<BlockHeader> block = blocks.next()) {
        // Bytes without a struct have the type 0.
        if (block->type == 0 || block->type >= layouts.size()) {
            continue;
        }

        const StructLayout& layout = layouts[block->type];
        const bool is_wanted = ContentsCollector::wants(layout) && layout.size > 0;
        if (!is_wanted && !layout.is_data_block) {
            continue;
        }

        const std::string content = blocks.content();
        if (layout.is_data_block) {
            const StructView id{*id_layout, blocks.machine(), content};
            collector.contents.names.insert(id.text("name"));
        }
        for (std::size_t start = 0; is_wanted && start < content.size(); start += layout.size) {
            const std::string_view record = std::string_view(content).substr(start, layout.size);
            collector.take({layout, blocks.machine(), record}, block->offset + start);
        }
    }
    return std::move(collector.contents);
}

void overwrite_blend(const Path& location, const std::map<std::uint64_t, std::string>& changes) {
    // The old file may be a link to a source that is used in place.
    const MappedFile old(location);
    remove_tree(location);

    File file = File::create(location, Access::writable);
    UnpackedStream(old.bytes()).copy_rest_to(file);
    for (const auto& [offset, bytes] : changes) {
        file.seek(offset);
        file.write(bytes);
    }
    file.close();
}

}  // namespace tenon::blender
