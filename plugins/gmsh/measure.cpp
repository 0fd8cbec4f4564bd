// Every element is a product of simplices: a wedge is a triangle times a line, and a hexahedron is
// three lines. A corner's shape function is then a product of barycentric coordinates, one from
// each simplex, and that of an edge is four times the product of all those of its two corners.

#include "measure.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace tenon::gmsh {
namespace {

struct Product {
    std::vector<std::size_t> simplices;  ///< Their dimensions.

    /// For each corner, its vertex in each simplex.
    std::vector<std::vector<std::size_t>> corners;
};

/// A pyramid is measured as a hexahedron whose top has shrunk to a point.
const Product& product_of(Shape shape) {
    // clang-format off
    static const std::map<Shape, Product> products = {
        {Shape::line, {{1}, {{0}, {1}}}},
        {Shape::triangle, {{2}, {{0}, {1}, {2}}}},
        {Shape::tetrahedron, {{3}, {{0}, {1}, {2}, {3}}}},
        {Shape::quadrangle, {{1, 1}, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}}},
        {Shape::wedge, {{2, 1}, {{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}}}},
        {Shape::hexahedron, {{1, 1, 1}, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0},
                                         {0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}}}},
    };
    // clang-format on

    return products.at(shape);
}

/// A point of an integration rule, with its barycentric coordinates in each simplex.
struct Sample {
    std::vector<std::vector<double>> place;
    double weight = 1;
};

/// Exact for cubics. The weights add up to 1.
std::vector<Sample> simplex_rule(std::size_t dimension) {
    const auto size = static_cast<double>(dimension);
    const double centre_weight = -(size + 1) * (size + 1) / (4 * (size + 2));

    std::vector<Sample> rule = {{{std::vector(dimension + 1, 1 / (size + 1))}, centre_weight}};
    for (std::size_t vertex = 0; vertex <= dimension; ++vertex) {
        std::vector<double> place(dimension + 1, 1 / (size + 3));
        place[vertex] *= 3;
        rule.push_back({{place}, (1 - centre_weight) / (size + 1)});
    }
    return rule;
}

std::vector<Sample> product_rule(const Product& product) {
    std::vector<Sample> rule(1);
    for (const std::size_t dimension : product.simplices) {
        std::vector<Sample> wider;
        for (const Sample& outer : rule) {
            for (const Sample& inner : simplex_rule(dimension)) {
                wider.push_back({outer.place, outer.weight * inner.weight});
                wider.back().place.push_back(inner.place.front());
            }
        }
        rule = std::move(wider);
    }
    return rule;
}

/// The product of the coordinates that either corner has.
double coordinate_product(const Product& product, const Sample& sample, const Edge& corners) {
    double result = 1;
    for (std::size_t simplex = 0; simplex < product.simplices.size(); ++simplex) {
        const std::set<std::size_t> vertices = {product.corners[corners[0]][simplex],
                                                product.corners[corners[1]][simplex]};
        for (const std::size_t vertex : vertices) {
            result *= sample.place[simplex][vertex];
        }
    }
    return result;
}

std::vector<double> shape_functions(const ElementBlock& block, const Sample& sample) {
    const Product& product = product_of(block.shape);

    std::vector<double> values;
    values.reserve(block.nodes_per_element());
    for (std::size_t corner = 0; corner < product.corners.size(); ++corner) {
        values.push_back(coordinate_product(product, sample, {corner, corner}));
    }
    if (!block.is_second_order) {
        return values;
    }

    for (const Edge& edge : topology_of(block.shape).edges) {
        const double bulge = 4 * coordinate_product(product, sample, edge);
        values[edge[0]] -= bulge / 2;
        values[edge[1]] -= bulge / 2;
        values.push_back(bulge);
    }
    return values;
}

/// The shape functions' derivatives along orthonormal axes of the ideal element, whose edges are 1
/// long. They are at most quadratic along each, so a central difference is exact.
struct Gradients {
    std::vector<std::vector<double>> along_axes;
    double weight = 1;  ///< The share of the ideal element's size.
};

Gradients gradients_at(const ElementBlock& block, const Sample& sample) {
    const Product& product = product_of(block.shape);
    Gradients gradients{.weight = sample.weight};

    for (std::size_t simplex = 0; simplex < product.simplices.size(); ++simplex) {
        for (std::size_t vertex = 1; vertex <= product.simplices[simplex]; ++vertex) {
            // The axis is the height of this vertex above the face of the earlier ones.
            const auto earlier = static_cast<double>(vertex);
            const double height = std::sqrt((earlier + 1) / (2 * earlier));

            const auto functions_at = [&](double step) {
                Sample moved = sample;
                for (std::size_t other = 0; other <= vertex; ++other) {
                    moved.place[simplex][other] += other == vertex ? step : -step / earlier;
                }
                return shape_functions(block, moved);
            };

            std::vector<double> slopes = functions_at(0.5);
            std::ranges::transform(
                slopes, functions_at(-0.5), slopes.begin(),
                [&](double ahead, double behind) { return (ahead - behind) / height; });
            gradients.along_axes.push_back(std::move(slopes));
            gradients.weight *= height / earlier;
        }
    }
    return gradients;
}

double dot(const Point& left, const Point& right) {
    return left[0] * right[0] + left[1] * right[1] + left[2] * right[2];
}

Point cross(const Point& left, const Point& right) {
    return {left[1] * right[2] - left[2] * right[1], left[2] * right[0] - left[0] * right[2],
            left[0] * right[1] - left[1] * right[0]};
}

/// How many times larger than the ideal element. Negative where a solid is inside out.
double stretch_of(const std::array<Point, 3>& axes, std::size_t dimension) {
    const Point normal = cross(axes[0], axes[1]);
    if (dimension == 3) {
        return dot(normal, axes[2]);
    }
    return std::sqrt(dimension == 2 ? dot(normal, normal) : dot(axes[0], axes[0]));
}

void add_sample(const Mesh& mesh, std::span<const std::uint32_t> element,
                const Gradients& gradients, ElementMeasure& measure) {
    const std::size_t dimension = gradients.along_axes.size();
    std::array<Point, 3> axes{};
    double squares = 0;

    for (std::size_t axis = 0; axis < dimension; ++axis) {
        for (std::size_t node = 0; node < element.size(); ++node) {
            const Point& point = mesh.points[element[node]];
            const double slope = gradients.along_axes[axis][node];
            for (std::size_t coordinate = 0; coordinate < 3; ++coordinate) {
                axes[axis][coordinate] += slope * point[coordinate];
            }
        }
        squares += dot(axes[axis], axes[axis]);
    }

    const double stretch = stretch_of(axes, dimension);
    const auto count = static_cast<double>(dimension);
    const double quality = stretch > 0 ? count * std::pow(stretch, 2 / count) / squares : 0;

    measure.size += gradients.weight * stretch;
    measure.quality = std::min(measure.quality, quality);
}

ElementBlock as_hexahedra(const ElementBlock& pyramids) {
    ElementBlock hexahedra{.shape = Shape::hexahedron};
    for (std::size_t index = 0; index < pyramids.size(); ++index) {
        for (const std::size_t corner : {0, 1, 2, 3, 4, 4, 4, 4}) {
            hexahedra.nodes.push_back(pyramids.element(index)[corner]);
        }
    }
    return hexahedra;
}

}  // namespace

std::vector<ElementMeasure> measure_block(const Mesh& mesh, const ElementBlock& block) {
    if (block.shape == Shape::pyramid) {
        return measure_block(mesh, as_hexahedra(block));
    }

    std::vector<ElementMeasure> measures(block.size());
    if (block.shape == Shape::point) {
        return measures;
    }

    std::vector<Gradients> samples;
    for (const Sample& sample : product_rule(product_of(block.shape))) {
        samples.push_back(gradients_at(block, sample));
    }
    for (std::size_t index = 0; index < measures.size(); ++index) {
        for (const Gradients& gradients : samples) {
            add_sample(mesh, block.element(index), gradients, measures[index]);
        }
    }
    return measures;
}

}  // namespace tenon::gmsh
