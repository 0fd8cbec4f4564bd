#include "inp_elements.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "tenon/sdk/plugin.hpp"

namespace tenon::gmsh {
namespace {

/// The dimension and the number of nodes of a type that the schema admits.
std::pair<int, std::size_t> form_of(std::string_view type) {
    if (type.starts_with('B')) {
        return {1, type.starts_with("B31") ? 2 : 3};
    }

    const bool has_dimension = type.substr(1).starts_with("3D");
    const std::size_t digits = has_dimension ? 3 : type.find_first_of("0123456789");
    const std::size_t nodes = std::stoul(std::string(type.substr(digits)));

    if (type.starts_with("T3D")) {
        return {1, nodes};
    }
    return {type.starts_with("C3D") ? 3 : 2, nodes};
}

std::string usual_type(const ElementBlock& block, bool is_flat) {
    if (block.shape == Shape::pyramid) {
        throw Error("UNSUPPORTED_MESH", "the mesh has pyramids, which CalculiX does not",
                    "Gmsh makes them where tetrahedra meet quadrangles: recombine all or nothing");
    }
    if (block.dimension() == 1) {
        return block.is_second_order ? "B32" : "B31";
    }

    const char* surface_family = is_flat ? "CPS" : "S";
    return fmt::format("{}{}", block.dimension() == 3 ? "C3D" : surface_family,
                       block.nodes_per_element());
}

std::map<std::size_t, std::vector<std::size_t>> faces_of(Shape shape, bool is_shell) {
    if (shape == Shape::tetrahedron) {
        return {{1, {0, 1, 2}}, {2, {0, 3, 1}}, {3, {1, 3, 2}}, {4, {2, 3, 0}}};
    }
    if (shape == Shape::wedge) {
        return {{1, {0, 1, 2}},
                {2, {3, 4, 5}},
                {3, {0, 1, 4, 3}},
                {4, {1, 2, 5, 4}},
                {5, {2, 0, 3, 5}}};
    }
    if (shape == Shape::hexahedron) {
        return {{1, {0, 1, 2, 3}}, {2, {4, 7, 6, 5}}, {3, {0, 4, 5, 1}},
                {4, {1, 5, 6, 2}}, {5, {2, 6, 7, 3}}, {6, {3, 7, 4, 0}}};
    }
    if (shape == Shape::line) {
        return {};
    }

    // The faces 1 and 2 of a shell are its two sides.
    std::map<std::size_t, std::vector<std::size_t>> edges;
    std::size_t number = is_shell ? 3 : 1;
    for (const Edge& edge : topology_of(shape).edges) {
        edges[number++] = {edge[0], edge[1]};
    }
    return edges;
}

/// A plane element must run anticlockwise, and Gmsh follows the sense of the curve loop.
void turn_anticlockwise(const Mesh& mesh, ElementBlock& block) {
    const Topology& topology = topology_of(block.shape);
    const std::size_t count = block.nodes_per_element();

    for (std::size_t index = 0; index < block.size(); ++index) {
        const auto element = std::span(block.nodes).subspan(index * count, count);
        const Point& origin = mesh.points[element[0]];

        double twice_area = 0;
        for (const Edge& edge : topology.edges) {
            const Point& from = mesh.points[element[edge[0]]];
            const Point& to = mesh.points[element[edge[1]]];
            twice_area += (from[0] - to[0]) * (from[1] + to[1] - 2 * origin[1]);
        }

        if (twice_area < 0) {
            std::ranges::reverse(element.subspan(1, topology.corners - 1));
            std::ranges::reverse(element.subspan(topology.corners));
        }
    }
}

void put_middle_node_between(ElementBlock& lines) {
    for (std::size_t start = 0; start < lines.nodes.size(); start += 3) {
        std::swap(lines.nodes[start + 1], lines.nodes[start + 2]);
    }
}

InpElements as_type(const Mesh& mesh, const ElementBlock& block, const std::string& type) {
    const bool is_plane = block.dimension() == 2 && type.starts_with('C');
    InpElements elements{type, block, faces_of(block.shape, !is_plane)};

    if (is_plane) {
        turn_anticlockwise(mesh, elements.block);
    } else if (block.shape == Shape::line && block.is_second_order) {
        put_middle_node_between(elements.block);
    }
    return elements;
}

}  // namespace

std::map<std::size_t, InpElements> inp_elements_of(const GroupedMesh& mesh,
                                                   const json::object& fields) {
    std::map<std::pair<int, std::size_t>, std::string> chosen;
    for (const json::value& type : fields.at("elements").as_array()) {
        chosen[form_of(type.as_string())] = type.as_string();
    }

    const bool is_flat =
        std::ranges::all_of(mesh.points, [](const Point& point) { return point[2] == 0; });
    std::map<std::size_t, InpElements> blocks;
    std::set<std::string> types;
    bool is_choice_used = chosen.empty();

    for (std::size_t index = 0; index < mesh.blocks.size(); ++index) {
        const ElementBlock& block = mesh.blocks[index];
        if (block.dimension() != mesh.dimension) {
            continue;
        }

        const auto choice = chosen.find({block.dimension(), block.nodes_per_element()});
        const bool is_chosen = choice != chosen.end();
        const std::string type = is_chosen ? choice->second : usual_type(block, is_flat);

        blocks[index] = as_type(mesh, block, type);
        types.insert(type);
        is_choice_used = is_choice_used || is_chosen;
    }

    if (!is_choice_used) {
        refuse_parameter("/elements",
                         fmt::format("none of the types in `elements` fits the mesh, which has {}",
                                     fmt::join(types, " and ")),
                         "a type does not change the mesh: see `order`, and Gmsh's Recombine");
    }
    return blocks;
}

}  // namespace tenon::gmsh
