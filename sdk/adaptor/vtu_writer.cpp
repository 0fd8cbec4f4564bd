#include "tenon/sdk/adaptor/vtu_writer.hpp"

#include <bit>

#include <fmt/format.h>

#include "tenon/sdk/base64.hpp"

namespace tenon {
namespace {

constexpr std::string_view vtu_layout = R"(<?xml version="1.0"?>
<VTKFile type="UnstructuredGrid" version="1.0" byte_order="{}" header_type="UInt64">
<UnstructuredGrid>
<Piece NumberOfPoints="{}" NumberOfCells="{}">
{}</Piece>
</UnstructuredGrid>
</VTKFile>
)";

std::uint8_t vtk_cell_type(const ElementBlock& block) {
    constexpr std::array<std::uint8_t, 8> first_order = {1, 3, 5, 9, 10, 14, 13, 12};
    constexpr std::array<std::uint8_t, 8> second_order = {1, 21, 22, 23, 24, 27, 26, 25};

    const auto shape = static_cast<std::size_t>(block.shape);
    return block.is_second_order ? second_order.at(shape) : first_order.at(shape);
}

/// VTK's wedge is the mirror image of ours.
std::size_t vtk_node(Shape shape, std::size_t place) {
    constexpr std::array<std::size_t, 15> wedge = {0, 2,  1,  3, 5,  4,  8, 7,
                                                   6, 11, 10, 9, 12, 14, 13};
    return shape == Shape::wedge ? wedge.at(place) : place;
}

/// A grid's arrays, each inside its tag. Appended data would be smaller, but with a current Expat
/// the VTK of Debian 12 cannot read it.
struct VtuArrays {
    std::string tags;

    template <class Item>
    void add(std::string_view type, std::string_view name, std::size_t components,
             const std::vector<Item>& items) {
        const std::uint64_t size = items.size() * sizeof(Item);
        std::string bytes(reinterpret_cast<const char*>(&size), sizeof size);
        bytes.append(reinterpret_cast<const char*>(items.data()), size);

        tags += fmt::format(
            "<DataArray type=\"{}\" Name=\"{}\" NumberOfComponents=\"{}\" format=\"binary\">\n"
            "{}\n</DataArray>\n",
            type, name, components, base64(bytes));
    }

    void add_fields(std::string_view section, const std::vector<MeshField>& fields) {
        tags += fmt::format("<{}>\n", section);
        for (const MeshField& field : fields) {
            add("Float64", field.name, field.components, field.numbers);
        }
        tags += fmt::format("</{}>\n", section);
    }

    void add_points(const Mesh& mesh) {
        tags += "<Points>\n";
        add("Float64", "Points", 3, mesh.points);
        tags += "</Points>\n";
    }

    void add_cells(const Mesh& mesh) {
        std::vector<std::int64_t> nodes;
        std::vector<std::int64_t> ends;
        std::vector<std::uint8_t> types;

        for (const ElementBlock& block : mesh.blocks) {
            for (std::size_t index = 0; index < block.size(); ++index) {
                const std::span<const std::uint32_t> element = block.element(index);
                for (std::size_t place = 0; place < element.size(); ++place) {
                    nodes.push_back(element[vtk_node(block.shape, place)]);
                }
                ends.push_back(std::ssize(nodes));
            }
            types.insert(types.end(), block.size(), vtk_cell_type(block));
        }

        tags += "<Cells>\n";
        add("Int64", "connectivity", 1, nodes);
        add("Int64", "offsets", 1, ends);
        add("UInt8", "types", 1, types);
        tags += "</Cells>\n";
    }
};

}  // namespace

std::string vtu_bytes(const Mesh& mesh, const std::vector<MeshField>& point_fields,
                      const std::vector<MeshField>& element_fields) {
    VtuArrays arrays;
    arrays.add_fields("PointData", point_fields);
    arrays.add_fields("CellData", element_fields);
    arrays.add_points(mesh);
    arrays.add_cells(mesh);

    const char* order = std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian";
    return fmt::format(vtu_layout, order, mesh.points.size(), mesh.element_count(), arrays.tags);
}

}  // namespace tenon
