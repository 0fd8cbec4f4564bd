#include "tenon/sdk/adaptor/mesh.hpp"

#include <algorithm>
#include <cmath>

namespace tenon {

const Topology& topology_of(Shape shape) {
    // clang-format off
    static const std::array<Topology, 8> topologies = {{
        {0, 1, {}},
        {1, 2, {{0, 1}}},
        {2, 3, {{0, 1}, {1, 2}, {2, 0}}},
        {2, 4, {{0, 1}, {1, 2}, {2, 3}, {3, 0}}},
        {3, 4, {{0, 1}, {1, 2}, {2, 0}, {0, 3}, {1, 3}, {2, 3}}},
        {3, 5, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {0, 4}, {1, 4}, {2, 4}, {3, 4}}},
        {3, 6, {{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5}, {5, 3}, {0, 3}, {1, 4}, {2, 5}}},
        {3, 8, {{0, 1}, {1, 2}, {2, 3}, {3, 0}, {4, 5}, {5, 6}, {6, 7}, {7, 4},
                {0, 4}, {1, 5}, {2, 6}, {3, 7}}},
    }};
    // clang-format on

    return topologies.at(static_cast<std::size_t>(shape));
}

std::size_t ElementBlock::nodes_per_element() const {
    const Topology& topology = topology_of(shape);
    return topology.corners + (is_second_order ? topology.edges.size() : 0);
}

std::span<const std::uint32_t> ElementBlock::element(std::size_t index) const {
    const std::size_t count = nodes_per_element();
    return std::span(nodes).subspan(index * count, count);
}

std::size_t Mesh::element_count() const {
    std::size_t count = 0;
    for (const ElementBlock& block : blocks) {
        count += block.size();
    }
    return count;
}

double Mesh::diagonal() const {
    if (points.empty()) {
        return 0;
    }

    double square = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] =
            std::ranges::minmax(points, {}, [axis](const Point& point) { return point[axis]; });
        square += (high[axis] - low[axis]) * (high[axis] - low[axis]);
    }
    return std::sqrt(square);
}

}  // namespace tenon
