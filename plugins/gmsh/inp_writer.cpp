#include "inp_writer.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/ranges.h>

#include "inp_elements.hpp"
#include "tenon/sdk/adaptor/deck_number.hpp"
#include "tenon/sdk/fault.hpp"

namespace tenon::gmsh {
namespace {

/// CalculiX keeps 80 characters of a name, and adds one of its own.
constexpr std::size_t longest_set_name = 79;

using Numbers = std::vector<std::size_t>;

std::string set_name_of(std::string name) {
    const auto is_foreign = [](unsigned char character) { return std::isalnum(character) == 0; };
    std::ranges::replace_if(name, is_foreign, '_');

    // A deck would take a name that starts with a digit for a node's number.
    if (name.find_first_of("0123456789") == 0) {
        name.insert(0, "_");
    }
    return name.substr(0, longest_set_name);
}

/// Names a face whatever the order of its corners.
template <class Corners>
std::vector<std::uint32_t> face_key(std::span<const std::uint32_t> element,
                                    const Corners& corners) {
    std::vector<std::uint32_t> key;
    key.reserve(corners.size());
    for (const std::size_t corner : corners) {
        key.push_back(element[corner]);
    }
    std::ranges::sort(key);
    return key;
}

class InpWriter {
public:
    InpWriter(const GroupedMesh& mesh, const json::object& fields) : mesh_(mesh) {
        std::size_t number = 1;
        for (auto& [index, elements] : inp_elements_of(mesh, fields)) {
            first_numbers_[index] = number;
            number += elements.block.size();
            elements_.emplace(index, std::move(elements));
        }
        name_sets();
        find_faces();
    }

    std::string write() {
        write_nodes();
        for (const auto& [index, elements] : elements_) {
            write_elements(elements, first_numbers_.at(index));
        }
        for (const auto& [name, group] : sets_) {
            write_sets(name, *group);
        }
        return text_ + std::string(inp_closing_line) + '\n';
    }

private:
    struct Face {
        std::size_t element = 0;
        std::size_t number = 0;
    };

    void name_sets() {
        for (const auto& [name, group] : mesh_.groups) {
            const std::string set = set_name_of(name);
            const auto [other, is_new] = groups_by_set_.emplace(boost::to_upper_copy(set), name);
            if (!is_new) {
                throw Error("UNSUPPORTED_MESH",
                            fmt::format("the groups '{}' and '{}' would both be the set {}",
                                        other->second, name, other->first),
                            "rename one: a deck does not tell capitals from small letters");
            }
            sets_[set] = &group;
        }
    }

    /// The keys of a group's elements that may be faces of the mesh's own.
    std::vector<std::vector<std::uint32_t>> boundary_of(const Group& group) const {
        std::vector<std::vector<std::uint32_t>> keys;
        for (const std::size_t index : group.blocks) {
            const ElementBlock& block = mesh_.blocks[index];
            if (block.dimension() != mesh_.dimension - 1) {
                continue;
            }

            Numbers corners(topology_of(block.shape).corners);
            std::iota(corners.begin(), corners.end(), 0);
            for (std::size_t element = 0; element < block.size(); ++element) {
                keys.push_back(face_key(block.element(element), corners));
            }
        }
        return keys;
    }

    /// A face between two elements goes to the first.
    void find_faces() {
        std::vector<bool> is_on_boundary(mesh_.points.size());
        for (const auto& [name, group] : mesh_.groups) {
            for (const std::vector<std::uint32_t>& key : boundary_of(group)) {
                for (const std::uint32_t node : key) {
                    is_on_boundary[node] = true;
                }
            }
        }

        for (const auto& [index, elements] : elements_) {
            for (std::size_t at = 0; at < elements.block.size(); ++at) {
                const std::span<const std::uint32_t> element = elements.block.element(at);
                const auto is_marked = [&](std::size_t corner) -> bool {
                    return is_on_boundary[element[corner]];
                };

                for (const auto& [number, corners] : elements.faces) {
                    if (std::ranges::all_of(corners, is_marked)) {
                        faces_.emplace(face_key(element, corners),
                                       Face{first_numbers_.at(index) + at, number});
                    }
                }
            }
        }
    }

    /// A group of that name takes the place of the set of everything.
    std::string set_of_all(std::string_view kind, const std::string& name) const {
        return groups_by_set_.contains(name) ? "" : fmt::format(", {}={}", kind, name);
    }

    void write_nodes() {
        text_ += "*NODE" + set_of_all("NSET", "NALL") + '\n';
        for (std::size_t index = 0; index < mesh_.points.size(); ++index) {
            const auto& [x, y, z] = mesh_.points[index];
            text_ += fmt::format("{}, {}, {}, {}\n", index + 1, deck_number(x), deck_number(y),
                                 deck_number(z));
        }
    }

    void write_elements(const InpElements& elements, std::size_t first_number) {
        text_ += fmt::format("*ELEMENT, TYPE={}{}\n", elements.type, set_of_all("ELSET", "EALL"));

        for (std::size_t index = 0; index < elements.block.size(); ++index) {
            Numbers numbers = {first_number + index};
            for (const std::uint32_t node : elements.block.element(index)) {
                numbers.push_back(node + 1);
            }
            write_numbers(numbers, ",\n");
        }
    }

    void write_sets(const std::string& name, const Group& group) {
        Numbers nodes;
        for (const std::uint32_t node : mesh_.nodes_of(group)) {
            nodes.push_back(node + 1);
        }
        text_ += fmt::format("*NSET, NSET={}\n", name);
        write_numbers(nodes, "\n");

        if (group.dimension == mesh_.dimension) {
            write_element_set(name, group);
        }
        write_surface(name, group);
    }

    void write_element_set(const std::string& name, const Group& group) {
        text_ += fmt::format("*ELSET, ELSET={}, GENERATE\n", name);
        for (const std::size_t block : group.blocks) {
            if (const auto first = first_numbers_.find(block); first != first_numbers_.end()) {
                const std::size_t last = first->second + mesh_.blocks[block].size() - 1;
                write_numbers({first->second, last, 1}, "\n");
            }
        }
    }

    void write_surface(const std::string& name, const Group& group) {
        std::string lines;
        for (const std::vector<std::uint32_t>& key : boundary_of(group)) {
            if (const auto face = faces_.find(key); face != faces_.end()) {
                lines += fmt::format("{}, S{}\n", face->second.element, face->second.number);
            }
        }
        if (!lines.empty()) {
            text_ += fmt::format("*SURFACE, NAME={}, TYPE=ELEMENT\n{}", name, lines);
        }
    }

    void write_numbers(const Numbers& numbers, std::string_view line_break) {
        constexpr std::size_t per_line = 11;

        for (std::size_t start = 0; start < numbers.size(); start += per_line) {
            const std::size_t count = std::min(per_line, numbers.size() - start);
            text_ += start > 0 ? line_break : "";
            text_ += fmt::to_string(fmt::join(std::span(numbers).subspan(start, count), ", "));
        }
        text_ += '\n';
    }

    const GroupedMesh& mesh_;
    std::map<std::size_t, InpElements> elements_;  ///< By the index of the mesh's block.
    std::map<std::size_t, std::size_t> first_numbers_;
    std::map<std::string, std::string> groups_by_set_;  ///< In capitals.
    std::map<std::string, const Group*> sets_;
    std::map<std::vector<std::uint32_t>, Face> faces_;
    std::string text_;
};

}  // namespace

std::string inp_text(const GroupedMesh& mesh, const json::object& fields) {
    return InpWriter(mesh, fields).write();
}

}  // namespace tenon::gmsh
