#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace tenon {

enum class Shape { point, line, triangle, quadrangle, tetrahedron, pyramid, wedge, hexahedron };

/// The corners at the ends of an edge.
using Edge = std::array<std::size_t, 2>;

/// An element lists its corners and then, if it is of second order, a node for each edge. The
/// order is that of Abaqus and CalculiX, except that a line's middle node comes last.
struct Topology {
    int dimension = 0;
    std::size_t corners = 0;
    std::vector<Edge> edges;
};

const Topology& topology_of(Shape shape);

/// Elements of one kind.
struct ElementBlock {
    Shape shape = Shape::point;
    bool is_second_order = false;
    std::vector<std::uint32_t> nodes;  ///< Indices into the mesh's points, element by element.

    int dimension() const { return topology_of(shape).dimension; }

    std::size_t nodes_per_element() const;

    std::size_t size() const { return nodes.size() / nodes_per_element(); }

    std::span<const std::uint32_t> element(std::size_t index) const;
};

using Point = std::array<double, 3>;

/// A finite element mesh of first or second order.
struct Mesh {
    std::vector<Point> points;
    std::vector<ElementBlock> blocks;

    std::size_t element_count() const;

    /// The diagonal of the box around the points.
    double diagonal() const;
};

}  // namespace tenon
