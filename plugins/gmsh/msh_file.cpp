#include "msh_file.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "tenon/sdk/adaptor/formats/byte_reader.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/fault.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::gmsh {
namespace {

struct MshType {
    Shape shape = Shape::point;
    std::size_t nodes = 0;

    /// For each edge of the topology, the place of its node in Gmsh's element.
    std::vector<std::size_t> edge_nodes;
};

const MshType& msh_type(long number) {
    const auto both = [](Shape shape, std::size_t complete, std::size_t incomplete,
                         const std::vector<std::size_t>& edges) {
        return std::array<MshType, 2>{{{shape, complete, edges}, {shape, incomplete, edges}}};
    };
    static const auto quadrangles = both(Shape::quadrangle, 9, 8, {4, 5, 6, 7});
    static const auto pyramids = both(Shape::pyramid, 14, 13, {5, 8, 10, 6, 7, 9, 11, 12});
    static const auto wedges = both(Shape::wedge, 18, 15, {6, 9, 7, 12, 14, 13, 8, 10, 11});
    static const auto hexahedra =
        both(Shape::hexahedron, 27, 20, {8, 11, 13, 9, 16, 18, 19, 17, 10, 12, 14, 15});

    static const std::map<long, MshType> types = {
        {1, {Shape::line, 2}},
        {2, {Shape::triangle, 3}},
        {3, {Shape::quadrangle, 4}},
        {4, {Shape::tetrahedron, 4}},
        {5, {Shape::hexahedron, 8}},
        {6, {Shape::wedge, 6}},
        {7, {Shape::pyramid, 5}},
        {8, {Shape::line, 3, {2}}},
        {9, {Shape::triangle, 6, {3, 4, 5}}},
        {10, quadrangles[0]},
        {11, {Shape::tetrahedron, 10, {4, 5, 6, 7, 9, 8}}},
        {12, hexahedra[0]},
        {13, wedges[0]},
        {14, pyramids[0]},
        {15, {Shape::point, 1}},
        {16, quadrangles[1]},
        {17, hexahedra[1]},
        {18, wedges[1]},
        {19, pyramids[1]},
    };

    const auto type = types.find(number);
    if (type == types.end()) {
        throw Error("UNSUPPORTED_MESH",
                    fmt::format("the mesh has elements of Gmsh's type {}, which are not of first "
                                "or second order",
                                number),
                    "set `order` to 1 or 2");
    }
    return type->second;
}

class MshReader {
public:
    explicit MshReader(std::string_view bytes) : in_(bytes) {}

    GroupedMesh read() {
        if (in_.word() != "$MeshFormat" || in_.word() != "4.1" || in_.word() != "0") {
            throw_damaged("it is not in the text form of MSH 4.1");
        }
        skip_through("$EndMeshFormat");

        while (!in_.is_at_end()) {
            const std::string_view section = in_.word();
            read_section(section);
            skip_through("$End" + std::string(section.substr(1)));
        }

        for (const auto& [key, name] : names_) {
            if (key.first <= mesh_.dimension && !mesh_.groups.contains(name)) {
                mesh_.empty_groups.push_back(name);
            }
        }
        return std::move(mesh_);
    }

private:
    using Key = std::pair<int, long>;  ///< A dimension and a tag.

    void read_section(std::string_view section) {
        if (section == "$PhysicalNames") {
            read_names();
        } else if (section == "$Entities") {
            read_entities(false);
        } else if (section == "$PartitionedEntities") {
            in_.word();                   // The number of partitions.
            skip_words(2 * in_.count());  // The ghost entities.
            read_entities(true);
        } else if (section == "$Nodes") {
            read_blocks(&MshReader::read_nodes);
        } else if (section == "$Elements") {
            read_blocks(&MshReader::read_elements);
        }
    }

    void skip_through(std::string_view end) {
        while (trimmed(in_.line()) != end) {
        }
    }

    Key read_key() {
        const long dimension = in_.integer();
        if (dimension < 0 || dimension > 3) {
            throw_damaged(fmt::format("it has an entity of dimension {}", dimension));
        }
        return {static_cast<int>(dimension), in_.integer()};
    }

    void read_names() {
        for (std::size_t left = in_.count(); left > 0; --left) {
            const Key key = read_key();
            const std::string_view quoted = trimmed(in_.line());
            if (quoted.size() > 2) {
                names_[key] = valid_utf8(quoted.substr(1, quoted.size() - 2));
            }
        }
    }

    void read_entities(bool are_partitioned) {
        const std::array counts = {in_.count(), in_.count(), in_.count(), in_.count()};

        for (int dimension = 0; dimension <= 3; ++dimension) {
            for (std::size_t left = counts.at(dimension); left > 0; --left) {
                read_entity(dimension, are_partitioned);
                in_.line();
            }
        }
    }

    void read_entity(int dimension, bool is_partitioned) {
        std::vector<long>& groups = groups_by_entity_[{dimension, in_.integer()}];

        if (is_partitioned) {
            // A seam between partitions bears the groups of what it cuts.
            if (read_key().first != dimension) {
                return;
            }
            skip_words(in_.count());
        }

        skip_words(dimension == 0 ? 3 : 6);  // Its place or its bounds.
        for (std::size_t left = in_.count(); left > 0; --left) {
            groups.push_back(std::abs(in_.integer()));
        }
    }

    void skip_words(std::size_t count) {
        for (; count > 0; --count) {
            in_.word();
        }
    }

    /// `read_block` returns how many items it has read.
    void read_blocks(std::size_t (MshReader::*read_block)()) {
        const std::size_t blocks = in_.count();
        const std::size_t announced = in_.count();
        in_.line();

        std::size_t found = 0;
        for (std::size_t block = 0; block < blocks; ++block) {
            found += (this->*read_block)();
        }
        if (found != announced) {
            throw_damaged(fmt::format("a section announces {} items and has {}", announced, found));
        }
    }

    std::size_t read_nodes() {
        skip_words(3);  // The entity, and that there are no parametric coordinates.
        const std::size_t count = in_.count();

        for (std::size_t node = 0; node < count; ++node) {
            points_by_tag_[in_.integer()] = mesh_.points.size() + node;
        }
        for (std::size_t node = 0; node < count; ++node) {
            mesh_.points.push_back({in_.number(), in_.number(), in_.number()});
        }
        return count;
    }

    std::size_t read_elements() {
        const Key entity = read_key();
        const MshType& type = msh_type(in_.integer());
        const std::size_t count = in_.count();

        ElementBlock block{.shape = type.shape, .is_second_order = !type.edge_nodes.empty()};
        const auto corners = static_cast<std::ptrdiff_t>(topology_of(type.shape).corners);
        std::vector<std::uint32_t> nodes(type.nodes);

        for (std::size_t element = 0; element < count; ++element) {
            in_.word();
            std::ranges::generate(nodes, [this] { return point_of(in_.integer()); });

            block.nodes.insert(block.nodes.end(), nodes.begin(), nodes.begin() + corners);
            for (const std::size_t place : type.edge_nodes) {
                block.nodes.push_back(nodes[place]);
            }
        }

        add_to_groups(entity);
        mesh_.dimension = std::max(mesh_.dimension, block.dimension());
        mesh_.blocks.push_back(std::move(block));
        return count;
    }

    std::uint32_t point_of(long tag) const {
        const auto point = points_by_tag_.find(tag);
        if (point == points_by_tag_.end()) {
            throw_damaged(fmt::format("an element uses the node {}, which is not there", tag));
        }
        return point->second;
    }

    /// Of the block that is about to be added.
    void add_to_groups(const Key& entity) {
        constexpr std::array kinds = {"point", "curve", "surface", "volume"};
        const int dimension = entity.first;

        for (const long tag : groups_by_entity_[entity]) {
            const std::string unnamed = fmt::format("{}_{}", kinds.at(dimension), tag);
            Group& group =
                mesh_.groups[names_.try_emplace({dimension, tag}, unnamed).first->second];

            if (dimension >= group.dimension) {
                group.dimension = dimension;
                group.tag = tag;
            }
            if (group.blocks.empty() || group.blocks.back() != mesh_.blocks.size()) {
                group.blocks.push_back(mesh_.blocks.size());
            }
        }
    }

    ByteReader in_;
    GroupedMesh mesh_;
    std::map<Key, std::string> names_;
    std::map<Key, std::vector<long>> groups_by_entity_;
    std::unordered_map<long, std::uint32_t> points_by_tag_;
};

}  // namespace

std::vector<std::uint32_t> GroupedMesh::nodes_of(const Group& group) const {
    std::vector<bool> is_used(points.size());
    for (const std::size_t block : group.blocks) {
        for (const std::uint32_t node : blocks[block].nodes) {
            is_used[node] = true;
        }
    }

    std::vector<std::uint32_t> nodes;
    for (std::uint32_t node = 0; node < is_used.size(); ++node) {
        if (is_used[node]) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

GroupedMesh read_msh(std::string_view bytes) {
    return MshReader(bytes).read();
}

}  // namespace tenon::gmsh
