#include "frd_file.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "stress.hpp"
#include "tenon/sdk/adaptor/formats/byte_reader.hpp"
#include "tenon/sdk/adaptor/formats/format_checks.hpp"
#include "tenon/sdk/text.hpp"

namespace tenon::calculix {
namespace {

/// The last column of a block's first line.
enum class Encoding { text, floats, doubles };

constexpr std::size_t key_width = 3;
constexpr std::size_t id_width = 10;
constexpr std::size_t number_width = 12;

std::string_view columns(std::string_view line, std::size_t start, std::size_t width) {
    return trimmed(line.substr(std::min(start, line.size()), width));
}

Encoding encoding_of(std::string_view header) {
    const std::string_view digit = columns(header, 73, 2);
    if (digit == "2") {
        return Encoding::floats;
    }
    return digit == "3" ? Encoding::doubles : Encoding::text;
}

ElementBlock block_of_type(long type) {
    static const std::map<long, ElementBlock> blocks = {
        {1, {Shape::hexahedron, false}},  {2, {Shape::wedge, false}},
        {3, {Shape::tetrahedron, false}}, {4, {Shape::hexahedron, true}},
        {5, {Shape::wedge, true}},        {6, {Shape::tetrahedron, true}},
        {7, {Shape::triangle, false}},    {8, {Shape::triangle, true}},
        {9, {Shape::quadrangle, false}},  {10, {Shape::quadrangle, true}},
        {11, {Shape::line, false}},       {12, {Shape::line, true}}};

    if (!blocks.contains(type)) {
        throw_damaged(fmt::format("it has an element of the unknown type {}", type));
    }
    return blocks.at(type);
}

/// The file has the nodes of the upright edges before those of the top's.
void put_top_edges_first(const ElementBlock& block, std::vector<long>& nodes) {
    if (block.is_second_order &&
        (block.shape == Shape::wedge || block.shape == Shape::hexahedron)) {
        const auto sides = static_cast<std::ptrdiff_t>(topology_of(block.shape).corners / 2);
        std::rotate(nodes.end() - 2 * sides, nodes.end() - sides, nodes.end());
    }
}

std::string field_name(std::string_view written) {
    static const std::map<std::string_view, std::string> names = {
        {"DISP", "U"},     {"DISPI", "UI"},    {"STRESS", "S"}, {"STRESSI", "SI"},
        {"TOSTRAIN", "E"}, {"MESTRAIN", "ME"}, {"PE", "PEEQ"},  {"FORC", "RF"},
        {"NDTEMP", "NT"},  {"FLUX", "HFL"},    {"VELO", "V"},   {"ERROR", "ERR"}};
    if (names.contains(written)) {
        return names.at(written);
    }

    std::string name(written);
    const auto is_foreign = [](unsigned char character) { return std::isalnum(character) == 0; };
    std::ranges::replace_if(name, is_foreign, '_');
    return name;
}

Frame::Kind kind_of_frame(std::string_view analysis, double time) {
    constexpr std::string_view vibration = "2";
    constexpr std::string_view buckling = "4";

    if (analysis == buckling) {
        return time == 0 ? Frame::Kind::other : Frame::Kind::mode;
    }
    return analysis == vibration ? Frame::Kind::mode : Frame::Kind::state;
}

class FrdReader {
public:
    FrdReader(std::string_view bytes, const std::function<void(const Mesh&, Frame)>& take)
        : in_(bytes), take_(take) {}

    Mesh read() {
        for (std::string_view line = in_.line(); !line.starts_with(" 9999"); line = in_.line()) {
            if (line.starts_with("    2C")) {
                read_nodes(line);
            } else if (line.starts_with("    3C")) {
                read_elements(line);
            } else if (line.starts_with("    1PSTEP")) {
                step_ = integer_in(columns(line, 48, 12));
            } else if (line.starts_with("  100C")) {
                read_field(line);
            }
        }
        finish_frame();
        return std::move(mesh_);
    }

private:
    using TakeRow = std::function<void(long, const std::vector<double>&)>;

    /// A block with so many numbers for each of its nodes.
    void read_rows(std::string_view header, std::size_t width, const TakeRow& take_row) {
        const Encoding encoding = encoding_of(header);
        std::vector<double> row(width);

        if (encoding == Encoding::text) {
            for (std::string_view line = in_.line(); !line.starts_with(" -3"); line = in_.line()) {
                read_text_row(line, row);
                take_row(integer_in(columns(line, key_width, id_width)), row);
            }
            return;
        }

        for (long left = integer_in(columns(header, 24, 12)); left > 0; --left) {
            const long node = in_.binary<std::int32_t>();
            for (double& number : row) {
                number = encoding == Encoding::floats ? in_.binary<float>() : in_.binary<double>();
                if (!std::isfinite(number)) {
                    throw_damaged(fmt::format("expected a number, found '{}'", number));
                }
            }
            take_row(node, row);
        }
    }

    void read_text_row(std::string_view line, std::vector<double>& row) {
        constexpr std::size_t per_line = 6;

        for (std::size_t index = 0; index < row.size(); ++index) {
            if (index > 0 && index % per_line == 0) {
                line = in_.line();
            }
            const std::size_t start = key_width + id_width + (index % per_line) * number_width;
            row[index] = number_in(columns(line, start, number_width));
        }
    }

    void read_nodes(std::string_view header) {
        finish_frame();
        read_rows(header, 3, [this](long node, const std::vector<double>& place) {
            if (points_by_node_.emplace(node, mesh_.points.size()).second) {
                mesh_.points.push_back({place[0], place[1], place[2]});
            }
        });
    }

    void read_elements(std::string_view header) {
        if (encoding_of(header) == Encoding::text) {
            for (std::string_view line = in_.line(); !line.starts_with(" -3"); line = in_.line()) {
                read_text_element(block_of_type(integer_in(columns(line, 13, 5))));
            }
            return;
        }

        for (long left = integer_in(columns(header, 24, 12)); left > 0; --left) {
            const auto [number, type, group, material] = in_.binary<std::array<std::int32_t, 4>>();
            const ElementBlock kind = block_of_type(type);

            std::vector<long> nodes(kind.nodes_per_element());
            std::ranges::generate(nodes, [this] { return in_.binary<std::int32_t>(); });
            add_element(kind, nodes);
        }
    }

    void read_text_element(const ElementBlock& kind) {
        constexpr std::size_t per_line = 10;
        std::vector<long> nodes(kind.nodes_per_element());
        std::string_view line;

        for (std::size_t index = 0; index < nodes.size(); ++index) {
            if (index % per_line == 0) {
                line = in_.line();
            }
            const std::size_t start = key_width + (index % per_line) * id_width;
            nodes[index] = integer_in(columns(line, start, id_width));
        }
        add_element(kind, nodes);
    }

    /// With results for only a set of nodes, the file has elements whose nodes it lacks.
    void add_element(const ElementBlock& kind, std::vector<long>& nodes) {
        if (!std::ranges::all_of(nodes,
                                 [this](long node) { return points_by_node_.contains(node); })) {
            return;
        }

        if (mesh_.blocks.empty() || mesh_.blocks.back().shape != kind.shape ||
            mesh_.blocks.back().is_second_order != kind.is_second_order) {
            mesh_.blocks.push_back(kind);
        }

        put_top_edges_first(kind, nodes);
        for (const long node : nodes) {
            mesh_.blocks.back().nodes.push_back(points_by_node_.at(node));
        }
    }

    void read_field(std::string_view header) {
        start_frame(header);

        const std::string_view title = in_.line();
        MeshField field{.name = field_name(columns(title, 5, 8)), .components = 0};
        for (long left = integer_in(columns(title, 13, 5)); left > 0; --left) {
            // "ALL" stands for the magnitude, which has no numbers.
            field.components += columns(in_.line(), 5, 8) == "ALL" ? 0 : 1;
        }

        field.numbers.assign(mesh_.points.size() * field.components,
                             std::numeric_limits<double>::quiet_NaN());
        read_rows(header, field.components, [&](long node, const std::vector<double>& row) {
            if (const auto point = points_by_node_.find(node); point != points_by_node_.end()) {
                std::ranges::copy(row, field.numbers.data() + point->second * row.size());
            }
        });

        if (frame_.find(field.name) == nullptr) {
            frame_.fields.push_back(std::move(field));
        }
    }

    void start_frame(std::string_view header) {
        const std::string_view number = columns(header, 7, 5);
        if (std::exchange(frame_number_, number) != number) {
            finish_frame();
        }

        frame_.step = step_;
        frame_.time = number_in(columns(header, 12, 12));
        frame_.kind = kind_of_frame(columns(header, 56, 2), frame_.time);
    }

    void finish_frame() {
        if (frame_.fields.empty()) {
            return;
        }

        const bool is_complex = frame_.find("UI") != nullptr || frame_.find("SI") != nullptr ||
                                frame_.find("PDISP") != nullptr;
        if (is_complex && frame_.kind == Frame::Kind::state) {
            frame_.kind = Frame::Kind::other;
        }
        if (const MeshField* stress = frame_.find("S");
            stress != nullptr && stress->components == 6) {
            for (MeshField& derived : stress_invariants(*stress)) {
                frame_.fields.push_back(std::move(derived));
            }
        }
        take_(mesh_, std::exchange(frame_, {}));
    }

    ByteReader in_;
    const std::function<void(const Mesh&, Frame)>& take_;
    Mesh mesh_;
    std::unordered_map<long, std::uint32_t> points_by_node_;
    long step_ = 0;
    std::string_view frame_number_;
    Frame frame_;
};

}  // namespace

const MeshField* Frame::find(std::string_view name) const {
    const auto field = std::ranges::find(fields, name, &MeshField::name);
    return field == fields.end() ? nullptr : &*field;
}

Mesh read_frd(std::string_view bytes, const std::function<void(const Mesh&, Frame)>& take) {
    return FrdReader(bytes, take).read();
}

void remove_stamps(const Path& frd) {
    constexpr std::size_t label_width = 10;

    // In place, since the file may be very large.
    std::fstream file(frd.string(), std::ios::in | std::ios::out | std::ios::binary);
    std::string line;
    while (std::getline(file, line) && line.starts_with("    1")) {
        if (line.starts_with("    1UDATE") || line.starts_with("    1UTIME")) {
            const std::string blank(line.size() - label_width, ' ');
            file.seekp(-std::ssize(blank) - 1, std::ios::cur);
            file << blank << '\n' << std::flush;
        }
    }

    if (file.bad()) {
        throw_system_error("write", frd.string());
    }
}

}  // namespace tenon::calculix
